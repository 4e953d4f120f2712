"""The words for rule sets, their boxes and house rules, by key."""

from .marks import C_, N_

RULE_SETS = {
    "yahtzee": N_("Yahtzee"),
    "yacht": N_("Yacht"),
    "yatzy": N_("Yatzy"),
    "kniffel": N_("Kniffel"),
    "maxi-yatzy": N_("Maxi Yatzy"),
    "triple-yahtzee": N_("Triple Yahtzee"),
}

LOCAL_RULE_SETS = {"de": "kniffel", "sv": "yatzy"}  # by language

RULE_SET_NOTES = {
    "yahtzee": N_("The classic game: 13 boxes, and a bonus for each extra Yahtzee."),
    "yacht": N_("12 boxes, with Choice and no joker."),
    "yatzy": N_("The Nordic game: 15 boxes, with pairs."),
    "kniffel": N_("The German game: 13 boxes, and an extra Kniffel pays in its own upper box."),
    "maxi-yatzy": N_("Six dice and 20 boxes, with Villa and Tower."),
    "triple-yahtzee": N_("Three Yahtzee columns at once, which count once, twice and three times."),
}

# A rule set's own name for a box is under "rules.box".
BOXES = {
    "ones": N_("Ones"),
    "twos": N_("Twos"),
    "threes": N_("Threes"),
    "fours": N_("Fours"),
    "fives": N_("Fives"),
    "sixes": N_("Sixes"),
    "one_pair": N_("One pair"),
    "two_pairs": N_("Two pairs"),
    "three_pairs": N_("Three pairs"),
    "three_kind": N_("3 of a kind"),
    "four_kind": N_("4 of a kind"),
    "full_house": N_("Full house"),
    "small_straight": N_("Small straight"),
    "large_straight": N_("Large straight"),
    "full_straight": N_("Full straight"),
    "villa": N_("Villa"),
    "tower": N_("Tower"),
    "five_kind": N_("Yahtzee"),
    "six_kind": C_("box", "Maxi Yatzy"),
    "chance": N_("Chance"),
    "yacht.ones": C_("yacht", "Ones"),
    "yacht.twos": C_("yacht", "Twos"),
    "yacht.threes": C_("yacht", "Threes"),
    "yacht.fours": C_("yacht", "Fours"),
    "yacht.fives": C_("yacht", "Fives"),
    "yacht.sixes": C_("yacht", "Sixes"),
    "yacht.chance": C_("box", "Choice"),
    "yacht.five_kind": N_("Yacht"),
    "yatzy.five_kind": C_("box", "Yatzy"),
    "kniffel.five_kind": C_("box", "Kniffel"),
    "maxi-yatzy.five_kind": N_("5 of a kind"),
}

# What a box asks for, by `Box.alike`.
ALIKE: dict[tuple[int, ...], str] = {
    (): N_("Any dice"),
    (2,): N_("The highest pair"),
    (2, 2): N_("Two different pairs"),
    (2, 2, 2): N_("Three different pairs"),
    (3,): N_("At least three alike"),
    (4,): N_("At least four alike"),
    (5,): N_("Five alike"),
    (6,): N_("Six alike"),
    (3, 2): N_("Three of one face and two of another"),
    (3, 3): N_("Three of one face and three of another"),
    (4, 2): N_("Four of one face and two of another"),
}
PAYS = {"sum": N_("the sum of all the dice"), "those": N_("the sum of those dice")}

# Where an extra Yahtzee may go, by `RuleSet.joker`.
JOKERS = {
    "free": N_("They may go in any open box."),
    "forced": N_(
        "They must go in the upper box of that face if it is open; otherwise in any open "
        "lower box; and only if there is none, as a 0 in an upper box."
    ),
    "none": N_("They may go in any open box, but are no joker."),
    "highest": N_("They may go in any open box."),
}
ORDERS = {
    "down": N_("The boxes are filled from top to bottom."),
    "up": N_("The boxes are filled from bottom to top."),
}

# What the set-up form calls each house rule. A box's points go by the box's own name.
SWITCHES = {
    "bonus_at": N_("Upper bonus at"),
    "bonus": N_("Upper bonus"),
    "five_is_house": N_("Five alike are a full house"),
    "extra": N_("Extra bonus"),
    "joker": N_("Joker"),
    "columns": N_("Columns"),
    "order": N_("Order of the boxes"),
    "rolls": N_("Rolls a turn"),
}
VALUES = {
    "five_is_house=yes": N_("Yes"),
    "five_is_house=no": N_("No"),
    "joker=free": N_("In any box"),
    "joker=forced": N_("Forced"),
    "joker=none": N_("No joker"),
    "joker=highest": N_("Top score"),
    "order=free": N_("Any order"),
    "order=down": N_("Top to bottom"),
    "order=up": N_("Bottom to top"),
    "rolls=saved": N_("3, saved up"),
    "sum": N_("All the dice"),
    "those": N_("Only those alike"),
}

# A house rule in a few words, under "name=value" or else its name. For a box, under what it pays.
DIFFERENCES = {
    "bonus_at": N_("bonus at {value}"),
    "bonus": N_("bonus of {value}"),
    "five_is_house=yes": N_("five alike are a full house"),
    "five_is_house=no": N_("five alike are no full house"),
    "extra=0": N_("no extra bonus"),
    "extra": N_("extra bonus of {value}"),
    "joker=free": N_("free joker"),
    "joker=forced": N_("forced joker"),
    "joker=none": N_("no joker"),
    "joker=highest": N_("top-score joker"),
    "columns": N_("{value} columns"),
    "order=down": N_("top to bottom"),
    "order=up": N_("bottom to top"),
    "rolls=1": N_("one roll"),
    "rolls=saved": N_("saved rolls"),
    "rolls": N_("{value} rolls"),
    "sum": N_("{box} counts all the dice"),
    "those": N_("{box} counts only those alike"),
}
