"""Steps that the tests of playing together share."""

from tests.notation import for_each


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
    """One whole game, with its result closed."""
    (await player.start(f"players={names}&games=1")).play_through(*for_each(len(names.split(","))))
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
