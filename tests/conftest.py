import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.server import ENGLISH, cache_in
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.store.recovery import prepare

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # At the usual 700, a page's elements are looked through again and again.


def pytest_collection_modifyitems(items):
    """The quick tests come first, so a mistake shows within seconds."""
    items.sort(key=lambda item: "browser" in item.path.parent.name)


def pytest_collection_finish():
    """Spare the garbage collector all that was imported."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Each run solves afresh, once for all its processes and servers, and leaves the user's cache alone."""
    folder = tmp_path_factory.getbasetemp()
    of_the_run = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    with pytest.MonkeyPatch.context() as patch:
        for name, value in cache_in(of_the_run / "cache").items():
            patch.setenv(name, value)
        yield


@pytest.fixture(scope="session", autouse=True)
def english_console():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ENGLISH.items():
            patch.setenv(name, value)
        yield


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    prepare(folder := Folder(tmp_path_factory.mktemp("empty")), print)
    return folder.ledger


@pytest.fixture
def prepared_folder(tmp_path, empty_ledger):
    """Return a data folder with a copy of an empty ledger, which is much quicker than making one."""
    shutil.copy(empty_ledger, tmp_path)
    return Folder(tmp_path)
