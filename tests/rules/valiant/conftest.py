import pytest

from tests.rules.valiant.team import Comic


@pytest.fixture
def play():
    return Comic()
