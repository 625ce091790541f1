import pytest

from tests.rules.black_christmas.party import Night


@pytest.fixture
def night():
    """A Black Christmas table, on which the shared controls are tested too."""
    return Night()
