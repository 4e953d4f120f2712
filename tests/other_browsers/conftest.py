import os
from contextlib import ExitStack, closing

import pytest

from tests.other_browsers import firefox, webkit
from tests.other_browsers.phone import Phone
from tests.server import Server

BROWSERS = {"webkit": webkit, "firefox": firefox}


@pytest.fixture(scope="package", params=BROWSERS)
def new_window(request, tmp_path_factory):
    browser = BROWSERS[request.param]
    if not browser.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(browser.MISSING)
    with browser.launched(tmp_path_factory.mktemp(request.param)) as new_window:
        yield new_window


@pytest.fixture(scope="package")
def common_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def new_phone(new_window, common_server):
    phones = []

    def make(size=(360, 560)):
        phones.append(Phone(windows.enter_context(closing(new_window())), common_server.url))
        phones[-1].resize(*size)
        return phones[-1]

    with ExitStack() as windows:
        yield make
        assert not [error for phone in phones for error in phone.errors()]
