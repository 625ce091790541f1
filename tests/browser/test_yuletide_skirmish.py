"""Whole matches in browsers: Pat is Red on a desktop, Olive is Green on a phone, and Sam watches."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import button, check_access, close_drawer, connected, menu, send, shoot

BONHOMMES = [2, 4, 3, 1, 3, 2, 3, 7, 3, 8, 2, 8]  # on d4, a5, b5, g5, h5 and h4
RED_FIRST = 1


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def prompt(page):
    return page.locator(".ys-prompt")


def asked(page, name):
    expect(page.locator(".ys-match")).to_have_attribute("data-asks", name)


def shows(page, name, text):
    expect(square(page, name)).to_have_attribute("aria-label", re.compile(re.escape(text)))


def moves(page, *taps):
    """Tap squares and buttons, and wait until the move is back from the server."""
    at = page.locator(".ys-match").get_attribute("data-at")
    for tap in taps:
        is_square = re.fullmatch("[a-h][1-8]", tap)
        (
            square(page, tap) if is_square else page.locator(".ys-match").get_by_role("button", name=tap)
        ).click()
    expect(page.locator(".ys-match")).not_to_have_attribute("data-at", at)


def plays(page, question, *taps):
    asked(page, question)
    moves(page, *taps)


def centre(page, name):
    box = square(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    """Draw one finger from point to point. Playwright's own touchscreen can only tap."""
    finger = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        finger.send("Input.dispatchTouchEvent", touch)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def challenge(page, opponent, team, mode="Starter rules"):
    form = menu(page, "New match")
    for choice in (opponent, mode, team):
        form.get_by_role("radio", name=choice).check()
    shoot(page, "new-match")
    button(form, "Challenge").click()


@pytest.fixture
def table(people):
    gm = people.gm("Yuletide Skirmish", "The village green")
    return gm, people.player("Pat"), people.player("Olive", phone=True)


def build_a_team(page):
    button(menu(page, "New match"), "Build a team").click()
    sheet = page.locator("#drawer")
    sheet.get_by_label("Name", exact=True).fill("Snow <Patrol>")
    return sheet


def test_two_play_through_a_slain_bonhomme_and_a_season_of_giving_while_a_third_watches(
    people, server, table
):
    _, pat, olive = table
    sam = people.player("Sam", watching=True)
    shoot(pat, "welcome")
    check_access(olive)

    sheet = build_a_team(pat)
    button(sheet, "Raise Queens").click()
    button(sheet, "Raise Rooks").click()
    sheet.get_by_label("Snowball Onslaught").check()
    expect(sheet.locator(".budget")).to_contain_text("6 / 14")
    shoot(pat, "team")
    check_access(pat)
    challenge(pat, "Olive", "Snow <Patrol>")
    expect(sam.locator("#stage")).to_contain_text("Pat has challenged Olive")
    olive.get_by_role("radio", name="The Carollers").check()
    shoot(olive, "phone-challenge")
    server.script(*BONHOMMES, RED_FIRST)
    button(olive, "Accept").click()

    # Each sees their own side at the bottom. Pat deploys by tap, then by keyboard.
    plays(pat, "deploy", "d2")
    assert centre(pat, "d2")[1] > centre(pat, "d7")[1] and centre(olive, "d2")[1] < centre(olive, "d7")[1]
    asked(olive, "deploy")
    shoot(olive, "phone-deploy")
    moves(olive, "Take the suggested deployment")
    asked(pat, "deploy")
    pat.keyboard.press("ArrowRight")
    pat.keyboard.press("Enter")
    shows(sam, "e2", "Red Rook")

    # The Queen is dragged onto a Bonhomme, and throws it.
    asked(pat, "activate")
    pat.mouse.move(*centre(pat, "d2"))
    pat.mouse.down()
    pat.mouse.move(*centre(pat, "d4"), steps=4)
    shows(pat, "d4", "Attack the Bonhomme on d4")
    shoot(pat, "dragging")
    server.script(4, 4)
    pat.mouse.up()
    asked(pat, "throw")
    shows(pat, "d7", "Throw at Green Pawn on d7, 94% to slay")
    expect(prompt(olive)).to_contain_text("Waiting for Pat")
    expect(prompt(sam)).to_contain_text("The Bonhomme's throw")
    shoot(pat, "throw")
    server.script(1, 1, 3, 1)
    moves(pat, "d7")
    for page in (pat, olive, sam):
        shows(page, "d7", "empty")
        shows(page, "a3", "Bonhomme")
    expect(sam.locator("#spoken")).to_contain_text("rolls 2 against 8 and is slain")

    # The King Blesses a Pawn. Pat is told why a move is illegal, and takes another back.
    plays(olive, "activate", "e7", "Wait here")
    asked(olive, "decree")
    shoot(olive, "phone-decree")
    moves(olive, "f7")
    asked(pat, "activate")
    square(pat, "e2").drag_to(square(pat, "f3"), force=True)
    expect(pat.locator(".toast")).to_contain_text("cannot reach f3")
    moves(pat, "e3")
    button(pat, "Take back").click()
    expect(prompt(olive)).to_contain_text("Take it back?")
    moves(olive, "Agree")
    shows(pat, "e2", "Red Rook")
    plays(pat, "activate", "e2", "e4")
    for name in ("c7", "f7", "g7", "d8", "e8", "g7"):
        plays(olive, "activate", name, "Wait here")

    # A match can be left and taken up again. The Queen would slay the Rook, but Olive gives.
    pat.reload()
    asked(connected(pat), "activate")
    square(pat, "d4").click()
    shows(pat, "g7", "Attack Green Rook on g7, 45% to slay")
    shoot(pat, "aiming")
    check_access(pat)
    server.script(8, 8, 1, 1)
    moves(pat, "g7")
    asked(olive, "giving")
    expect(prompt(pat)).to_contain_text("Season of Giving")
    shoot(olive, "phone-giving")
    shoot(sam, "spectator")
    check_access(olive)
    moves(olive, "h7")
    shows(sam, "h7", "Green Rook")
    shows(sam, "f6", "Red Queen, has Activated, 1 Blessing")
    expect(sam.locator(".ys-banner.green").get_by_role("img")).to_have_attribute(
        "aria-label", "Giving tracker: 2"
    )

    button(olive, "Resign").click()
    expect(prompt(sam)).to_contain_text("Pat wins!")
    shoot(pat, "won")
    button(sam, "Step through").click()
    shows(sam, "d4", "Bonhomme")
    button(sam, "Next move").click()
    expect(prompt(sam)).to_contain_text("Red Queen deploys on d2")
    shows(sam, "d2", "Red Queen")
    shoot(sam, "replay")
    check_access(sam)

    button(olive, "Rematch").click()
    server.script(*BONHOMMES, RED_FIRST)
    button(pat, "Accept").click()
    asked(olive, "deploy")
    button(menu(olive, "Past matches"), "Step through").click()
    expect(prompt(olive)).to_contain_text("Move 1 of")


def test_the_open_board_is_played_with_a_custom_piece(server, table):
    gm, pat, olive = table
    sheet = build_a_team(pat)
    button(sheet, "Add a custom piece").click()
    sheet.get_by_label("Piece name").fill("Gingerbread Golem")
    sheet.get_by_label("Type").select_option(label="Rook")
    sheet.get_by_label("Dice").fill("d12+d4")
    sheet.get_by_label("Rule").fill("Crumbles <slowly>.")
    sheet.get_by_label("May share a square with terrain").check()
    button(sheet, "Keep Gingerbread Golem on the shelf").click()
    expect(button(sheet, "Add Gingerbread Golem")).to_be_visible()
    shoot(pat, "custom")
    challenge(pat, "Olive", "Snow <Patrol>", "Open board")
    server.script(*BONHOMMES, RED_FIRST)
    button(olive, "Accept").click()

    moves(olive, "Take the suggested deployment")
    shows(pat, "g7", "Green Rook")
    moves(pat, "Red Gingerbread Golem", "d4")
    moves(pat, "Begin turn 1")
    moves(pat, "d4", "Activate")
    shows(olive, "d4", "Red Gingerbread Golem, on a Bonhomme, Activating, 1 Disadvantage")
    expect(pat.locator(".ys-chosen")).to_contain_text("Crumbles <slowly>.")
    moves(pat, "Add Blessing")
    shoot(pat, "open-piece")
    check_access(pat)
    square(pat, "g7").click()
    pat.get_by_label("Attack modifier").fill("3")
    shoot(pat, "open-attack")
    server.script(12, 4, 5, 1, 4, 4)
    moves(pat, "Roll the Attack")
    expect(olive.locator(".ys-recent")).to_contain_text("Attack 9 against Defence 8")
    shows(olive, "g7", "Red Gingerbread Golem")
    moves(pat, "End Activation")

    shows(olive, "g7", "has Activated")
    server.script(18)
    moves(olive, "Draw: Major Arcana")
    expect(pat.locator(".ys-recent")).to_contain_text("Olive draws: The Star")
    button(olive, "Pieces and settings").click()
    olive.get_by_label("Joker cards", exact=True).fill("3")
    olive.keyboard.press("Tab")
    expect(pat.get_by_role("img", name="Joker cards: 3 of 3 face up")).to_be_visible()
    expect(olive.get_by_label("Joker cards", exact=True)).to_have_attribute("value", "3")
    shoot(olive, "phone-tools")
    check_access(olive)
    button(olive, "Bring it in").click()
    expect(button(olive, "Green Gingerbread Golem")).to_be_visible()
    moves(olive, "Green Gingerbread Golem", "a5")
    shows(pat, "a5", "Green Gingerbread Golem, on a Bonhomme")
    shoot(olive, "phone-open")
    check_access(olive)

    button(gm, "Overrule").click()
    moves(gm, "g7", "Slay")
    expect(prompt(pat)).to_contain_text("Olive wins!")


def test_the_practice_opponent_answers_and_goes_on_after_a_restart(people, server):
    page = people.gm(
        "Yuletide Skirmish", viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True
    )
    shoot(page, "phone-welcome")
    menu(page, "How to play")
    shoot(page, "phone-rules")
    check_access(page)
    close_drawer(page)
    server.script(*BONHOMMES, RED_FIRST)
    button(page, "Practise").click()
    asked(page, "deploy")
    server.unscript()
    moves(page, "Take the suggested deployment")
    server.kill()
    server.start()
    shows(page, "e8", "Green Queen")
    plays(page, "activate", "c2", "c3")
    expect(page.locator(".ys-figure.green.asleep")).to_have_count(1)
    shoot(page, "phone-practice")
    for query, status in {"match/?match=gone": 404, "replay/?move=x": 400, "tools/": 404}.items():
        assert page.request.get(f"{page.url}panel/{query}").status == status
    assert square(page, "a1").bounding_box()["width"] >= 44
    check_access(page)


def test_upgrades_ask_on_the_board_and_a_watcher_follows_either_of_two_matches(server, table):
    gm, pat, olive = table
    server.script(*BONHOMMES, RED_FIRST, *BONHOMMES, RED_FIRST)
    button(olive, "Practise").click()
    asked(olive, "deploy")
    challenge(pat, "Practice opponent", "The Mummers")
    plays(pat, "deploy", "Take the suggested deployment")
    plays(pat, "mumming", "d1")
    asked(pat, "activate")

    expect(gm.locator(".ys-score")).to_contain_text("Olive")
    button(gm, "Pat v Practice opponent").click()
    shows(gm, "d1", "Red Queen, Mumming")
    moves(pat, "d2", "Role Reversal first")
    expect(prompt(gm)).to_contain_text("Role Reversal: they are deciding")
    plays(pat, "role_reversal", "c8")
    expect(gm.get_by_role("img", name="Joker cards: 1 of 2 face up")).to_be_visible()

    # With the Knight's rule, the Bonhomme can be shared or Attacked. The keyboard finds it.
    asked(pat, "act")
    shows(pat, "d4", "Move to d4, or Attack the Bonhomme")
    square(pat, "d2").focus()
    for key in ("ArrowUp", "n", "Enter"):
        pat.keyboard.press(key)
    expect(prompt(pat)).to_contain_text("Which do you mean?")
    server.unscript()
    moves(pat, "Move to d4")
    expect(gm.locator("#log")).to_contain_text("Red Joker moves from d2 to d4.")
    asked(olive, "deploy")


def test_snowballs_advantage_and_the_choice_of_gift_each_ask_their_own_player(server, table):
    gm, pat, olive = table
    olive.set_viewport_size({"width": 360, "height": 740})
    challenge(olive, "Pat", "The Sleigh Riders")
    pat.get_by_role("radio", name="The Carollers").check()
    server.script(*BONHOMMES, RED_FIRST)
    button(pat, "Accept").click()
    plays(olive, "deploy", "Take the suggested deployment")
    plays(pat, "deploy", "Take the suggested deployment")
    asked(olive, "activate")
    match = json.loads(gm.locator("[data-matches]").get_attribute("data-matches"))[0]["id"]
    for piece, place, tokens in [
        ("r1", "e4", ["advantage"]),
        ("r2", "f3", ["blessing", "advantage"]),
        ("g1", "e6", ["advantage", "blessing"]),
    ]:
        by_hand = {"match": match, "piece": piece, "overrule": True}
        send(gm, "yuletide-skirmish.place", square=place, **by_hand)
        for token in tokens:
            send(gm, "yuletide-skirmish.token", token=token, **by_hand)
    shows(olive, "e6", "1 Blessing")

    moves(olive, "e4", "e6")
    asked(olive, "snowball")
    expect(prompt(pat)).to_contain_text("Waiting for Olive")
    shoot(olive, "phone-snowball")
    moves(olive, "Take Blessing")
    asked(olive, "advantage")
    for answer in ("Spend Advantage", "Keep the token"):
        expect(olive.get_by_role("button", name=answer)).to_be_in_viewport(ratio=1)
    expect(olive.locator(".ys-board")).to_be_in_viewport(ratio=0.99)
    shoot(olive, "phone-advantage")
    moves(olive, "Spend Advantage")
    asked(pat, "advantage")
    shoot(pat, "advantage")
    server.script(8, 8, 1, 1, 1, 1)
    moves(pat, "Keep the token")
    plays(pat, "giving", "f6")
    asked(pat, "gift")
    shoot(pat, "gift")
    moves(pat, "Give Blessing")
    shows(olive, "e5", "1 Blessing")
    shows(olive, "f6", "1 Advantage")


def test_a_finger_drags_a_piece_and_the_board_never_leaves_the_view(server, table):
    _, pat, olive = table
    olive.set_viewport_size({"width": 360, "height": 640})
    challenge(olive, "Pat", "The Sleigh Riders")
    pat.get_by_role("radio", name="The Carollers").check()
    server.script(*BONHOMMES, RED_FIRST)
    button(pat, "Accept").click()
    plays(olive, "deploy", "Take the suggested deployment")
    plays(pat, "deploy", "Take the suggested deployment")
    asked(olive, "activate")
    board = olive.locator(".ys-board")
    expect(board).to_be_in_viewport(ratio=0.99)

    before = centre(olive, "b2")
    swipe(olive, before, centre(olive, "b4"))
    shows(pat, "b4", "Red Rook")
    shows(olive, "b4", "Red Rook")
    assert centre(olive, "b2") == before

    button(olive, "Take back").tap()
    expect(prompt(olive)).to_contain_text("You have asked")
    moves(pat, "Agree")
    shows(olive, "b2", "Red Rook")
    expect(board).to_be_in_viewport(ratio=0.99)

    # A throw's totals are on the board, since the dice are below the fold.
    server.script(4, 4, 1, 2, 3, 1)
    swipe(olive, centre(olive, "b2"), centre(olive, "b5"))
    expect(olive.locator(".ys-clash text")).to_have_text(["v", "8", "3"])

    button(olive, "Resign").tap()
    button(pat, "Rematch").click()
    expect(button(olive, "Accept")).to_be_in_viewport()
    button(olive, "Decline").tap()
    expect(olive.locator(".ys-challenge")).to_have_count(0)

    before = centre(olive, "h3")
    swipe(olive, before, centre(olive, "h7"))
    expect(board).to_be_in_viewport(ratio=0.99)
    assert centre(olive, "h3") == before
