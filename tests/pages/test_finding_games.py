"""Coming back to one's games: from another device, after a lost cookie, or by the console's link."""

import base64
import json

import pytest

from tests.notation import GOOD_GAME
from tests.pages.conftest import current
from tests.pages.family import (
    accept,
    finish,
    open_matches,
    path_of,
    status,
)
from tests.pages.test_history import backup_file, restore
from tests.pages.test_people import totals
from yahtzee_ui.store import links
from yahtzee_ui.ui.server.site import Site

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)"
SAFARI = "Version/17.5 Mobile/15E148 Safari/604.1"


def runner_link(player, expires=None):
    """As `recover` makes one."""
    ((_, cookie),) = player.user.http_client.cookies.items()
    session = json.loads(base64.b64decode(cookie.split(".")[0]))
    scoreboard = current["server"].registry.scoreboards_of(f"{session['id']}.{session['browser']}")[0]
    return "/link/" + scoreboard.write(lambda stored: links.add(stored, "runner", expires=expires))


@pytest.fixture(params=["own link", "recover"])
def link_to(request):
    async def make(player):
        return await path_of(player, "own-url") if request.param == "own link" else runner_link(player)

    return make


async def test_a_link_asks_brings_the_games_along_gives_the_rights_and_works_once(player, another, link_to):
    (await player.open()).play("33355 full_house")
    (laptop := await another().start("games=1")).play_through(*GOOD_GAME)
    await laptop.open(link := await link_to(player))
    assert (await player.open()).shows("best") == ""
    laptop.tap(action="accept")
    (await laptop.settle()).key("6")
    assert (laptop.shows("total"), player.dice) == (25, "6----")
    assert await totals(player) == {"Me": [313]}
    assert (await status(laptop, "/history/clear"), await status(another(), link)) == (200, 404)


async def test_a_new_device_shows_the_match_in_play_despite_a_stray_key(player, another, link_to):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    (new := await another().open()).key("1")
    assert (await accept(new, await link_to(player))).shows("player") == "Bob"


async def test_the_consoles_link_expires(player, another):
    assert await status(another(), runner_link(await player.open(), expires=1)) == 404


async def test_a_members_own_link_gives_only_a_members_rights(member, another):
    tablet = await accept(another(), await path_of(member, "own-url"))
    tablet.play_through(*GOOD_GAME)
    assert ((await totals(tablet))["Tom"], await status(tablet, "/history/clear")) == ([313, 313], 403)


async def test_a_guest_keeps_their_seat_on_joining_another_scoreboard(player, another, link_to):
    bob = await another().sit(path := await (await player.start("players=Ann,Bob")).share(), 1)
    await accept(bob, await link_to(await another().open()))
    player.play("33355 full_house")
    assert "Your turn" in (await bob.open(path)).words()


async def test_joining_keeps_the_further_version_of_a_match(player, another, link_to):
    (await player.open()).play(*GOOD_GAME[:3])
    await restore(laptop := another(), await backup_file(player))
    (await laptop.open()).play_through(*GOOD_GAME[3:])
    stale = await another(tab_of=laptop).open("/new")
    await accept(laptop, await link_to(player))
    assert (await player.open()).shows("total") == 313
    assert not (await stale.settle()).all(action="accept")


@pytest.mark.parametrize("set_up_opens_the_link", [False, True])
async def test_the_open_matches_of_both_outlast_a_link(player, another, link_to, set_up_opens_the_link):
    (old := await another().open()).play("33355 full_house")
    await player.start("players=A,B,C,D")
    maker, opener = (old, player) if set_up_opens_the_link else (player, old)
    await accept(opener, await link_to(maker))
    assert list((await open_matches(opener)).values()) == [True, True]


async def test_a_code_is_typed_says_what_it_joins_and_guests_play_on(player, another, link_to):
    owner = await finish(another(), "Zed")
    bob = await another().sit(await (await player.start("players=Ann,Bob")).share(), 1)
    player.play("33355 full_house")
    code = (await link_to(owner)).rsplit("/", 1)[1]
    (await player.open("/join")).type(f"{code[:4]} {code[4:]}".lower())
    player.tap(action="accept")
    assert "Zed" in (await player.settle()).words()
    player.tap(action="accept")
    await player.settle()
    (await bob.settle()).play("66666 five_kind")
    assert "Ann | 25 | Bob | 50" in player.words()


async def test_the_code_on_the_laptops_first_screen_joins_its_scoreboard(player, another):
    path = "/" + (await player.open(wide=True)).shows("invite-url").split("/", 3)[3]
    await finish(await accept(another(), path), "Ann")
    assert (await totals(player), await totals(another())) == ({"Ann": [313]}, {})


async def test_an_unknown_browser_is_told_how_to_get_its_games_back_once_the_server_has_some(player, another):
    assert "Played here before?" not in (await another().open("/history")).words()
    await finish(player, "Ann")
    words = (await another().open("/history")).words()
    assert ("Played here before?" in words, "Ann" in words) == (True, False)


async def test_a_solo_player_is_offered_another_device_in_the_history(player):
    await (await finish(player, "")).open("/history")
    await player.open(player.one(text="Use on another device").props["href"])
    assert "/link/" in player.shows("own-url")


@pytest.mark.parametrize(
    ("agent", "warned"),
    [
        (f"{IPHONE} GSA/323.0.647062479 Mobile/15E148 Safari/604.1", True),
        (f"{IPHONE} Mobile/15E148", True),
        (f"{IPHONE} {SAFARI}", False),
        (f"{IPHONE} CriOS/126.0.6478.54 Mobile/15E148 Safari/604.1", False),
    ],
)
async def test_a_browser_inside_an_app_is_warned(player, agent, warned):
    player.user.http_client.headers["user-agent"] = agent
    assert ("inside another app" in (await (await player.open()).settle()).words()) == warned


async def test_a_code_to_scan_says_to_use_the_camera(player, monkeypatch):
    monkeypatch.setattr(Site, "phone_urls", lambda _: ["https://dice.example"])
    (await player.start("players=Ann,Bob")).menu("Play in this match")
    assert "Camera app" in player.words(player.dialog)


@pytest.mark.parametrize(
    ("agent", "has_the_key"),
    [
        (f"{IPHONE} {SAFARI}", True),
        (f"{MAC} Chrome/126.0.0.0 Safari/537.36", False),
        (f"{MAC} Firefox/127.0", False),
    ],
)
async def test_the_manifest_names_the_device_only_for_an_app_with_cookies_of_its_own(
    player, agent, has_the_key
):
    http = (await player.open()).user.http_client
    manifest = (await http.get("/static/manifest.json", headers={"user-agent": agent})).json()
    assert (manifest["start_url"] != "/") == has_the_key
