import httpx2
import pytest
from nicegui import Client, app, binding
from nicegui.testing import User

from tests.pages.family import accept, finish, path_of
from tests.pages.player import Player, current
from yahtzee_ui.scoreboard import Registry


@pytest.fixture(autouse=True)
def folder(prepared_folder):
    current["folder"] = prepared_folder
    return prepared_folder


@pytest.fixture
def server(user):
    return current["server"]


@pytest.fixture
async def player(user):
    yield Player(user)
    assert not binding.active_links, "nothing may be polled"
    Client.page_routes.clear()  # or the plugin would import the package anew


@pytest.fixture
def another(player):
    """Makes a second browser, or with `tab_of` a second tab."""

    def make(tab_of=None, language="en"):
        client = httpx2.AsyncClient(
            transport=httpx2.ASGITransport(app), base_url="http://test", headers={"accept-language": language}
        )
        return Player(User(tab_of.user.http_client if tab_of else client))

    return make


@pytest.fixture
def restart(server):
    """Drops every page and all that the server has in memory, as a killed process would."""

    def restart():
        for open_match in server.registry.matches.values():
            open_match.is_closed = True
        for client in list(Client.instances.values()):
            client.delete()
        registry = server.registry  # The routes hold this one, so it is emptied and not replaced.
        vars(registry).update(vars(Registry(registry.ledger)), invite_only=registry.invite_only)

    return restart


@pytest.fixture
async def runner(player):
    """The device that runs "Our family", where Mina and Tom have played one game."""
    await finish(player, "Mina,Tom")
    (await player.open("/scoreboard")).tap("Rename")
    player.type("Our family")
    player.tap(action="accept")
    return player


@pytest.fixture
async def invitation(runner):
    return await path_of(runner, "invite-url")


@pytest.fixture
async def member(another, invitation):
    """Tom's phone."""
    return await accept(another(), invitation, "Tom")
