import os

import pytest
from hypothesis import settings

from tests import missing_variables
from tests.bots import Cast
from tests.servers import Server

# Playwright keeps an event loop running in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Each worker makes a data folder of its own."""
    del os.environ["TABLETOP_DATA_DIR"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The quick tests of the rules go last, so that all workers end together."""
    items.sort(key=lambda item: item.nodeid.startswith("tests/rules/"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything installed, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def watch_templates(tmp_path_factory):
    notes = tmp_path_factory.mktemp("templates") / "missing-variables"
    notes.touch()
    os.environ[missing_variables.NOTES] = str(notes)
    missing_variables.watch()


@pytest.fixture(autouse=True)
def no_template_variable_is_missing():
    yield
    if missing := missing_variables.take_notes():
        pytest.fail("\n".join(["Missing in templates:", *missing]), pytrace=False)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A real Daphne on SQLite. A test may kill it, and fails if the server logs an error."""
    before = len(shared_server.output)
    yield shared_server
    shared_server.unscript()
    if shared_server.process.poll() is not None:
        shared_server.start()
    assert "Traceback" not in shared_server.output[before:], shared_server.output[before:]


@pytest.fixture
def cast(server):
    return Cast(server)
