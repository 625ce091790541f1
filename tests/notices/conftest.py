import httpx
import pytest

from tests.notices.by_post import ByPost
from tests.services import StandIn


@pytest.fixture(autouse=True)
def nothing_leaves_this_machine(monkeypatch):
    """Whatever a broken check lets through is stopped before its name is looked up."""
    send = httpx.HTTPTransport.handle_request

    def only_to_loopback(transport, request):
        assert request.url.host == "127.0.0.1"
        return send(transport, request)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", only_to_loopback)


@pytest.fixture
def service(settings):
    with StandIn() as service:
        settings.NOTICE_HOSTS = [service.url]
        yield service


@pytest.fixture
def table(db, service):
    return ByPost(service)
