"""Steps that the tests of playing together share."""

from datetime import datetime
from unittest.mock import patch

from tests.notation import actions_of, for_each
from tests.pages.player import current


async def status(player, path):
    return (await player.user.http_client.get(path)).status_code


async def path_of(player, hook):
    return "/" + (await player.open("/scoreboard")).shows(hook).split("/", 3)[3]


async def accept(player, path, *taps):
    await player.open(path)
    for text in taps:
        player.tap(text)
    player.tap(action="accept")
    return await player.settle()


async def finish(player, names):
    """One whole game. Only its first and last turns are tapped, and the server takes the rest undrawn."""
    first, *between, last = for_each(len(names.split(",")))
    (await player.start(f"players={names}&games=1")).play(first)
    match_id = player.address.removeprefix("/match/")
    (open_match,) = [
        each for each in current["server"].registry.matches.values() if each.match.id == match_id
    ]
    with patch.object(open_match, "listeners", []):
        for action in actions_of(*between):
            open_match.act(open_match.present[-1], action, datetime.now(open_match.match.played.tzinfo))
    open_match.show()
    player.play(last)
    player.tap(action="cancel")
    return player


async def open_matches(player):
    """The address of each open match, and whether it waits for this device."""
    rows = (await player.open("/matches")).with_prop("data-match")
    return {f"/match/{row.props['data-match']}": row.props.get("data-turn") == "yours" for row in rows}


async def remove_the_member(runner):
    (await runner.open("/scoreboard")).tap(action="manage")
    runner.tap(action="remove-device")
    runner.tap(action="accept")


def free_the_seat(host):
    host.menu("Players")
    host.tap("Free the seat")
    host.tap(action="cancel")


def stop_sharing(host):
    host.menu("Play in this match")
    host.tap("Stop sharing")
    host.tap(action="accept")
