import pytest

from tests.rules.firefly.crew import Job


@pytest.fixture
def job():
    return Job()
