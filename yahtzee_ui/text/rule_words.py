"""The words for rule sets and their boxes, by key."""

from .marks import C_, N_

RULE_SETS = {
    "yahtzee": N_("Yahtzee"),
    "yahtzee-forced": N_("Forced joker"),
    "yacht": N_("Yacht"),
    "yatzy": N_("Yatzy"),
}

RULE_SET_NOTES = {
    "yahtzee": N_("13 boxes. An extra Yahtzee earns 100 and may go in any box."),
    "yahtzee-forced": N_(
        "Yahtzee as the printed rulebook has it: the rules say where an extra Yahtzee goes."
    ),
    "yacht": N_("12 boxes, with Choice and no joker."),
    "yatzy": N_("The Nordic game: 15 boxes, with pairs and a bonus of 50."),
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
    "three_kind": N_("3 of a kind"),
    "four_kind": N_("4 of a kind"),
    "full_house": N_("Full house"),
    "small_straight": N_("Small straight"),
    "large_straight": N_("Large straight"),
    "five_kind": N_("Yahtzee"),
    "chance": N_("Chance"),
    "yacht.chance": C_("box", "Choice"),
    "yacht.five_kind": N_("Yacht"),
    "yatzy.five_kind": C_("box", "Yatzy"),
}

# What a box asks for, by `Box.asks`.
ASKS = {
    "upper": N_("The sum of the {face}s."),
    "one_pair": N_("The two dice of the highest pair."),
    "two_pairs": N_("The four dice of two different pairs."),
    "three_kind": N_("Three alike: those three dice."),
    "four_kind": N_("Four alike: those four dice."),
    "three_kind_sum": N_("At least three alike: the sum of all five dice."),
    "four_kind_sum": N_("At least four alike: the sum of all five dice."),
    "full_house": N_("Three of one face and two of another: {points}."),
    "full_house_sum": N_("Three of one face and two of another: the sum of all five."),
    "full_house_or_five": N_("Three and two alike, or five alike: the sum of all five."),
    "run_of_four": N_("Any four faces in a row: {points}."),
    "run_of_five": N_("Five faces in a row: {points}."),
    "exact_run": N_("Exactly {run}: {points}."),
    "five_kind": N_("Five alike: {points}."),
    "chance": N_("Any dice: the sum of all five."),
}

# Where an extra Yahtzee may go, by the name of `RuleSet.bar`.
BARS = {
    "free_choice": N_("They may go in any open box."),
    "forced_joker": N_(
        "They must go in the upper box of that face if it is open; otherwise in any open "
        "lower box; and only if there is none, as a 0 in an upper box."
    ),
}
