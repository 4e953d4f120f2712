import httpx2
import pytest
from nicegui import Client, app, binding
from nicegui.testing import User

from tests.pages.player import Player
from yahtzee_ui.store.folder import Folder

current = {}  # shared with main.py


@pytest.fixture(autouse=True)
def folder(tmp_path):
    current["folder"] = Folder(tmp_path)
    return current["folder"]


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
