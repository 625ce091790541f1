"""What can be counted rather than timed. `make bench` has the timings."""

import re

import pytest
from django.db import connection
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaigns import play, render_cache, seating
from campaigns.live.hub import hub
from tabletop.static_files import FOR_A_YEAR
from tests.bots import HTTP, command
from tests.page_weight import STATIC, script_sizes, scripts


class Wounding:
    """A Demon's five dice beat a Shambler's four, to hit and then for damage."""

    def __init__(self):
        self.faces = ([5] * 5 + [2] * 4) * 2

    def roll(self, sides):
        return self.faces.pop(0)


def queries_for(players, monkeypatch, on_commit):
    """For a line of chat and for an attack that wounds, with all that is drawn for browsers."""
    published = []
    monkeypatch.setattr(hub, "may_have_browsers", lambda campaign: True)
    monkeypatch.setattr(hub, "publish", published.append)
    monkeypatch.setattr(play, "_dice", lambda *args: Wounding())
    gm = User.objects.create_user(f"gm-of-{players}")
    campaign = seating.found(gm, seating.NewCampaign(name="Mall", ruleset="black-christmas"))

    def bring(user, kind, ready_made):
        return play.send(campaign.pk, user.pk, command("sheet.create", kind=kind, ready_made=ready_made))[0][
            "figures"
        ][0]

    for number in range(players):
        player = seating.join(campaign.invite_code, None, seating.NewSeat(name=f"P{number}")).user
        actor = bring(player, "character", "demon")
    attack = command("black-christmas.attack", actor=actor, target=bring(gm, "grinch", "shambler"))
    with on_commit(execute=True):  # the first command that is drawn also learns what each panel reads
        play.send(campaign.pk, gm.pk, command("scene.start"))
    counts = []
    for body in (command("chat", text="/roll 2d6"), attack):
        with CaptureQueriesContext(connection) as queries, on_commit(execute=True):
            events = play.send(campaign.pk, player.pk, body)
        counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert events[-1]["counter"] == "damage"
    assert "Shambler" in str(published[-1]["panels"])
    return counts


@pytest.mark.django_db
@pytest.mark.parametrize("players", [1, 20])
def test_a_command_makes_the_same_few_queries_at_any_table(
    players, monkeypatch, django_capture_on_commit_callbacks
):
    assert queries_for(players, monkeypatch, django_capture_on_commit_callbacks) == [6, 8]


def test_each_table_loads_at_most_100_kb_of_javascript():
    assert STATIC / "js/socket.js" in scripts("valiant")
    assert max(script_sizes().values()) <= 100_000


def test_scripts_are_served_compressed_to_whoever_can_take_them(server):
    url, whole = (
        f"{server.url}/static/vendor/htmx/htmx.min.js",
        (STATIC / "vendor/htmx/htmx.min.js").read_bytes(),
    )
    packed, plain = HTTP.get(url), HTTP.get(url, headers={"Accept-Encoding": "identity"})
    assert packed.content == plain.content == whole
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert HTTP.get(url, headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304


def test_a_drawing_is_remembered_by_its_whole_context_and_only_so_many_are(monkeypatch):
    drawn = []
    monkeypatch.setattr(
        render_cache, "render_to_string", lambda name, context: drawn.append(context) or str(context)
    )
    monkeypatch.setattr(render_cache, "MAX_CHARS", 30)
    drawings, card = render_cache.Drawings(), {"n": [1]}
    assert [drawings.draw("card", card) for _ in range(2)] == ["{'n': [1]}"] * 2
    assert len(drawn) == 1
    for number in (2, 3, 4, 1):
        card["n"][0] = number
        assert drawings.draw("card", card) == f"{{'n': [{number}]}}"
    assert len(drawn) == 5


def test_a_context_that_cannot_be_a_key_fails_a_test_and_in_play_is_drawn_with_one_warning(
    monkeypatch, settings, caplog
):
    monkeypatch.setattr(render_cache, "render_to_string", lambda name, context: str(context["n"]()))
    drawings = render_cache.Drawings()
    with pytest.raises(Exception, match="pickle"):
        drawings.draw("card.html", {"n": lambda: 1})
    settings.STRICT_RENDER_CACHE = False
    assert [drawings.draw("card.html", {"n": n}) for n in (lambda: 1, lambda: 2)] == ["1", "2"]
    [warning] = caplog.messages
    assert "card.html is drawn afresh" in warning


def test_static_files_are_kept_for_a_year_under_their_version_alone(server):
    page = HTTP.get(f"{server.url}/").text
    named = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    assert any("+" in url for url in named)
    assert {HTTP.get(server.url + url).headers["Cache-Control"] for url in named} == {FOR_A_YEAR}
    for start in ("/static/", "/static/v-0123456789ab/"):
        joined = HTTP.get(f"{server.url}{start}css/dice+log.css")
        assert joined.text == "\n".join((STATIC / f"css/{name}.css").read_text() for name in ("dice", "log"))
        for answer in (joined, HTTP.get(f"{server.url}{start}js/dom.js")):
            assert (answer.status_code, "immutable" in answer.headers["Cache-Control"]) == (200, False)
    missing = HTTP.get(server.url + static("css/dice+nothing.css"))
    assert (missing.status_code, "immutable" in missing.headers["Cache-Control"]) == (404, False)
