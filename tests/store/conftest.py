import pytest

from tests.store.house import House


@pytest.fixture
def house(prepared_folder):
    house = House(prepared_folder)
    yield house
    house.registry.close()
