"""Who may paste a sheet at a table, and who may take one away."""

import json

import pytest

from tests.campaigns.visitors import PASSWORD, Visitor

FORMS = ("as/print/", "as/text/", "as/json/")


@pytest.fixture
def table(server):
    gm = Visitor(server).found()
    invite = gm.links("invite/")[0]
    return gm, Visitor(server).join(invite, "Pat"), Visitor(server).join(invite, "Sam", role="spectator")


def post(visitor, part, **body):
    headers = {"X-CSRFToken": visitor.http.cookies["tabletop_csrf"]}
    return visitor.http.post(visitor.table + part, json=body, headers=headers)


def test_a_hidden_sheet_cannot_be_copied_until_it_is_shown(server, table):
    gm, player, _ = table
    [figure] = gm.send("sheet.create", kind="grinch", ready_made="creepie")["figures"]
    outsider = Visitor(server).sign_up()
    outsider.table = gm.table

    def answers(visitor):
        got = [visitor.get(f"sheets/{figure}/{form}") for form in FORMS]
        return {response.status_code for response in [*got, post(visitor, f"sheets/{figure}/home/")]}

    assert (answers(gm), answers(player)) == ({200}, {404})
    assert "Creepie" not in player.http.get("/library/").text
    gm.send("sheet.reveal", figure=figure)
    assert (answers(player), answers(outsider)) == ({200}, {404})
    assert "Creepie" in player.http.get("/library/").text


def test_each_seat_pastes_only_what_it_may_add(table):
    gm, player, spectator = table
    text = "Lurker (Grinch)\nPHY 2 DEX 3 HID 4"
    assert "a Black Christmas Grinch" in post(gm, "paste/", text=text).text
    page = post(player, "paste/", text=text).text
    assert "a Black Christmas character" in page and "only the GM may add" in page
    file = json.dumps({"format": "tabletop-sheet", "ruleset": "valiant", "kind": "dossier"})
    assert "which you cannot add here" in post(gm, "paste/", text=file).text
    assert post(spectator, "paste/", text=text).status_code == 403


def test_pasted_text_stays_text(table):
    page = post(
        table[0], "paste/", text="Name: «<script>a</script>»\nPHY 2\n<img src=x onerror=b> stray"
    ).text
    assert "&lt;script&gt;a" in page and "<script" not in page and "<img src=x" not in page


def test_a_guest_who_logs_in_keeps_their_library(server):
    account, guest = Visitor(server).sign_up(), Visitor(server)
    guest.submit(
        "/library/add/", file=json.dumps({"ruleset": "firefly", "kind": "ship", "sheet": {"name": "Heron"}})
    )
    guest.submit("/login/", username=account.username, password=PASSWORD)
    assert "Heron" in account.http.get("/library/").text
