"""How a roll is drawn in the log, and how the chat box previews one."""

import re
from html import unescape

import pytest

from campaigns import play
from rules.dice import RandomDice
from tests.campaigns.seated import Seated
from tests.rules.cast import ScriptedDice

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(client):
    seated = Seated("black-christmas")
    client.defaults["HTTP_HOST"] = "localhost"
    client.force_login(seated.users["player"])
    seated.url = f"/table/{seated.campaign.pk}/"
    return seated


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def test_fifty_huge_rolls_keep_the_page_under_a_megabyte_and_each_unfolds(table, client, monkeypatch):
    monkeypatch.setattr(play, "_dice", lambda *args: RandomDice(1))
    for _ in range(50):
        [event] = table.send("gm", "chat", text="/roll 1000d2!")
    page = client.get(table.url)
    assert page.text.count("data-unfold-dice") == 50 and len(page.content) < 1_000_000
    whole = client.get(f"{table.url}dice/{event['seq']}/")
    assert whole.text.count('class="die ') == len(event["terms"][0]["dice"]) > 1500


def test_only_a_roll_that_the_viewer_may_see_unfolds(table, client):
    [secret], [talk] = (table.send("gm", "chat", text=text) for text in ("/gmroll 100d6", "Hello"))
    for seq in (secret["seq"], talk["seq"], 10**30):
        assert client.get(f"{table.url}dice/{seq}/").status_code == 404


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("(2d6+1)*2", [3, 4], "(2d6 + 1) * 2: (7 + 1) × 2 = 16"),
        ("3d10>=7", [7, 1, 9], "3d10>=7 = 2 successes"),
        ("2dF-1", [1, 2], "− − 1 2dF - 1: −1 − 1 = −2"),
        ("2d6min3", [1, 5], "1 counts as 3 5"),
        ("d6 [<b>fire] + d4 [cold]", [1, 2], "1 <b>fire + 2 cold"),
    ],
)
def test_a_card_explains_its_arithmetic(table, client, monkeypatch, text, faces, shown):
    monkeypatch.setattr(play, "_dice", lambda *args: ScriptedDice(faces))
    table.send("gm", "chat", text=f"/roll {text}")
    assert shown in words(client.get(f"{table.url}log/"))


@pytest.mark.parametrize(
    ("text", "shown", "readings"),
    [
        ("/r d20+5 adv to hit", "Rolls 2d20, keeping the highest, plus 5, labelled “to hit”.", []),
        ("/gr 5d10>7", "Cannot read “>7”", ["/gmroll 5d10>=7", "/gmroll 5d10>=8"]),
        ("/as Badger /r 5d10<2", "Cannot", ["/as Badger /roll 5d10<=2", "/as Badger /roll 5d10<=1"]),
        ("/w gm [[d6]] or [[4d6 p]]", "Rolls 1d6. Cannot read “p”", ["/w gm [[d6]] or [[4d6 # p]]"]),
        ("/r 2d6+", "The roll ends in a sign", ["/roll 2d6"]),
    ],
)
def test_the_preview_says_how_a_line_will_be_read(table, client, text, shown, readings):
    response = client.post(f"{table.url}dice/", {"text": text}, content_type="application/json")
    assert words(response).startswith(shown)
    assert list(map(unescape, re.findall(r'data-reading="(.*?)"', response.text))) == readings
