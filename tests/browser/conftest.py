import os

import pytest

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.server import Server


# Not for the whole run: Playwright's event loop must be gone before the page tests start theirs.
@pytest.fixture(scope="package")
def browser():
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
    with chromium.launched() as browser:
        yield browser


@pytest.fixture(scope="package")
def common_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def server(browser, tmp_path):
    """One that the test may kill."""
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def new_phone(browser, request):
    phones = []

    def make(url=None, **options):
        phones.append(Phone(browser, url or request.getfixturevalue("common_server").url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert not [error for phone in phones for error in phone.errors]


@pytest.fixture
def phone(new_phone):
    return new_phone().open()
