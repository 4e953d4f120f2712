import pytest

from tests.notation import card
from yahtzee_ui.rules import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_three_players_to_a_winner(player, rules):
    await player.start(f"players=Ann,Bob,Cat&rules={rules}&games=1")
    await player.open(wide=True)
    count, boxes = RULE_SETS[rules].dice, RULE_SETS[rules].boxes
    rolls = {"Ann": "123456"[:count], "Bob": "666555"[:count], "Cat": "111234"[:count]}
    for box in boxes:
        for name, faces in rolls.items():
            assert player.shows("player") == name
            player.play(f"{faces} {box}")
    totals = {
        name: card(*(f"{faces} {box}" for box in boxes), rules=rules).total for name, faces in rolls.items()
    }
    order = sorted(totals, key=totals.get, reverse=True)
    assert f"{order[0]} wins!" in player.words(player.dialog)
    ranking = player.all(within=player.dialog, tag="ol")[0]
    assert [each.text for each in player.all(within=ranking, tag="b")] == [
        str(totals[name]) for name in order
    ]
