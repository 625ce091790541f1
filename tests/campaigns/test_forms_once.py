"""A plain form makes its thing once for each time that it is drawn, and is refused in plain words."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.campaigns.visitors import PASSWORD, Visitor

SHEET = json.dumps({"ruleset": "valiant", "kind": "dossier", "sheet": {"name": "Ace"}})
CAMPAIGN = {"name": "Mall", "ruleset": "firefly"}


def drawn(visitor, page="/login/", **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.http.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def linked(visitor, page, start):
    return set(re.findall(rf'href="({start}[0-9a-f-]{{36}}/)"', visitor.http.get(page).text))


def test_a_form_that_is_sent_many_times_at_once_makes_one_campaign(server):
    gale = Visitor(server).sign_up()
    form = drawn(gale, "/campaigns/new/", **CAMPAIGN)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: gale.http.post("/campaigns/new/", data=form), range(4)))
    assert {answer.url.path for answer in answers} == linked(gale, "/", "/table/")
    assert len(linked(gale, "/", "/table/")) == 1

    # Other words in the same form, or the same words in a form drawn afresh, are another deed.
    gale.http.post("/campaigns/new/", data=form | {"name": "Docks"})
    gale.http.post("/campaigns/new/", data=drawn(gale, "/campaigns/new/", **CAMPAIGN))
    assert len(linked(gale, "/", "/table/")) == 3


def test_a_refused_form_is_refused_again_and_does_not_wait(server):
    gale = Visitor(server).sign_up()
    form = drawn(gale, "/campaigns/new/", name=" ", ruleset="firefly")
    for _ in range(2):
        answer = gale.http.post("/campaigns/new/", data=form)
        assert (answer.status_code, "The name cannot be empty." in answer.text) == (400, True)


def test_a_repeat_makes_no_second_library_sheet_or_copy(server):
    gale = Visitor(server).sign_up()
    form = drawn(gale, file=SHEET)
    [sheet] = {gale.http.post("/library/add/", data=form).url.path for _ in range(2)}
    form = drawn(gale, sheet)
    [copy] = {gale.http.post(f"{sheet}duplicate/", data=form).url.path for _ in range(2)}
    assert linked(gale, "/library/", "/library/") == {sheet, copy} != {sheet}


@pytest.mark.parametrize(("url", "fields"), [("/demo/firefly/", {}), ("/library/add/", {"file": SHEET})])
def test_a_newcomer_whose_browser_dropped_the_first_answer_gets_what_it_made(server, url, fields):
    newcomer = Visitor(server)
    form = drawn(newcomer, **fields)
    first = httpx.post(server.url + url, data=form, cookies=dict(newcomer.http.cookies), timeout=30)
    second = newcomer.http.post(url, data=form)
    assert (second.status_code, second.url.path) == (200, first.headers["Location"].partition("#")[0])


def test_a_token_is_made_once_and_shown_once_whatever_is_reloaded(server):
    gale = Visitor(server).sign_up()
    form = drawn(gale, "/account/", name="Dice bot")
    shown = gale.http.post("/account/", data=form)
    assert (shown.request.method, "Your new token" in shown.text) == ("GET", True)
    for again in (gale.http.get("/account/"), gale.http.post("/account/", data=form)):
        assert (again.text.count('aria-label="Revoke Dice bot"'), "Your new token" in again.text) == (
            1,
            False,
        )


@pytest.mark.parametrize(
    ("url", "username", "words"),
    [
        ("/signup/", "", "Username must be given."),
        ("/signup/", "x" * 61, "Username can be at most 60 characters long."),
        ("/signup/", "Old Elf", "but no spaces."),
        ("/login/", "", "Username must be given."),
    ],
)
def test_the_account_forms_name_the_field_in_plain_words(server, url, username, words):
    assert words in Visitor(server).submit(url, username=username, password=PASSWORD).text
