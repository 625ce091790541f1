import pytest

from tests.rules.black_christmas.party import Night


@pytest.fixture
def night():
    return Night()
