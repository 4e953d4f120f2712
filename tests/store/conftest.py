import pytest

from tests.store.house import House
from yahtzee_ui.store.folder import Folder


@pytest.fixture
def house(tmp_path):
    house = House(Folder(tmp_path))
    yield house
    house.registry.close()
