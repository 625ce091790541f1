"""The stage fills the window and holds still, and its dock costs no HTTP request."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.maps import drag, hold, on_screen, place_of, put_on_map, stands, token, tool
from tests.browser.people import (
    act_on,
    aims_at,
    button,
    check_access,
    check_thumbs,
    connected,
    figure,
    idle,
    menu,
    open_sheet,
    send,
    shoot,
    tab,
)

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"phone": True, "viewport": {"width": 390, "height": 844}}
# By game: a hero's kind and ready-made sheet, and a foe's.
CASTS = {
    "Black Christmas": (("character", "elf"), ("grinch", "shambler")),
    "Valiant": (("dossier", "super"), ("villain", "henchman")),
    "Firefly": (("crew", "mechanic"), ("minor", "cutter")),
}

MAP_SHARE = """() => {
  let [on, all] = [0, 0];
  for (let x = 6; x < innerWidth; x += 12) {
    for (let y = 6; y < innerHeight; y += 12) {
      const top = document.elementFromPoint(x, y);
      on += Boolean(top.closest(".map-view") && !top.closest("button"));
      all += 1;
    }
  }
  return on / all;
}"""
PLACES = """(selector) => Object.fromEntries([...document.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility())
  .map((element) => {
    const { x, y } = element.getBoundingClientRect();
    element.mark ??= `${element.outerHTML.slice(0, 90)} ${Math.random()}`;
    return [element.mark, [x, y]];
  }))"""
STILL = "#stage, .map-sheet, :is(.map-tools, .tabs) button, .bar > button, .dock :is(button, select, input)"


def bring(page, kind, ready_made, **more):
    return send(page, "sheet.create", kind=kind, ready_made=ready_made, **more)["figures"]


def a_fight(people, game, *screens, **gm_screen):
    """Six foes, and a player with a hero on each screen."""
    hero, foe = CASTS[game]
    gm = people.gm(game, **gm_screen)
    players = [people.player(f"Player {n}", **screen) for n, screen in enumerate(screens)]
    heroes = [bring(player, *hero)[0] for player in players]
    return gm, players, heroes, bring(gm, *foe, count=6)


def show_a_map(gm):
    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    put_on_map(gm)


def moved(page, before, selector=STILL):
    """Those of the elements that are no longer where they were."""
    now = page.evaluate(PLACES, selector)
    return {mark: (place, now.get(mark)) for mark, place in before.items() if now.get(mark) != place}


@pytest.mark.parametrize("game", CASTS)
def test_the_map_has_half_of_a_players_screen_and_over_a_third_with_an_attack_open(people, game):
    gm, players, _, _ = a_fight(people, game, LAPTOP, PHONE)
    send(gm, "turns.start")
    show_a_map(gm)
    for page in players:
        expect(page.locator(".map-token")).to_have_count(8)
        closed = idle(page).evaluate(MAP_SHARE)
        if game == "Firefly":  # it has no Attack: a pool is picked, and folded to its line
            for die in ("attribute:Mental", "skill:Fix"):
                page.locator(f'#pool [value="{die}"]').check()
            button(page, "Options").click()
        else:
            button(page, "Attack").click()
        expect(page.locator(".preview > span")).to_be_visible()
        opened = page.evaluate(MAP_SHARE)
        print(f"{game} at {page.viewport_size['width']}: {closed:.0%}, and {opened:.0%} with a pool open")
        assert closed >= 0.5
        assert opened >= 0.35
    check_thumbs(players[1])


def test_nothing_that_others_do_moves_the_stage_or_a_button_nor_the_fog_brush_in_a_gms_hand(people, server):
    gm, players, heroes, foes = a_fight(people, "Black Christmas", LAPTOP, PHONE, **LAPTOP)
    pat, olive = players
    server.unscript()

    def stunt(words):
        send(pat, "black-christmas.roll", actor=heroes[0], traits=["PHY"], stunt=words)

    # In the scene: foes come, go and are hurt, turns begin, and a roll lands.
    button(olive, "Attack").click()
    expect(olive.locator(".preview > span")).to_be_visible()
    scene = f"{STILL}, #cast .figure:not(#figure-{foes[1]}) .token"
    before = {page: idle(page).evaluate(PLACES, scene) for page in players}
    send(gm, "sheet.remove", figure=foes[1])
    bring(gm, "grinch", "tree")
    send(gm, "counter.set", figure=foes[2], counter="damage", value=4)
    send(gm, "turns.start")
    send(gm, "black-christmas.race", actor=foes[0])
    for page in players:
        expect(page.locator("#latest .verdict")).to_be_visible()
        assert moved(page, before[page], scene) == {}

    # On the map: the brush is down while another seat rolls, asks, and asks again.
    show_a_map(gm)
    tool(gm, "Fog")
    gm.get_by_role("radio", name="Brush").check()
    sent = []
    gm.expose_function("noteFrame", sent.append)
    gm.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (frame) { noteFrame(frame); send.call(this, frame); };
    }""")
    before = gm.evaluate(PLACES, STILL)
    start, end = on_screen(gm, 200, 400), on_screen(gm, 500, 400)
    hold(gm, (200, 400), (350, 400))
    send(pat, "black-christmas.race", actor=heroes[0])
    stunt("I juggle")
    expect(button(gm, "2 dice")).to_be_visible()
    gm.mouse.move(*end, steps=4)
    gm.mouse.up()
    expect(gm.locator(".map-fog")).to_be_visible()
    [stroke] = [frame["shape"]["points"] for frame in map(json.loads, sent) if frame["type"] == "fog.paint"]
    assert {y for _, y in stroke} == {stroke[0][1]} and stroke[-1][0] > 450
    assert on_screen(gm, 200, 400) == start
    assert moved(gm, before) == {}

    # A question keeps its place when a newer one comes, and when an older one goes.
    answers = ".open-roll.yours > .choice-group button"
    before = gm.evaluate(PLACES, answers)
    older = gm.locator(".open-roll.yours").get_attribute("id").removeprefix("roll-")
    stunt("I tumble, at such length that the words take up several lines of the card that waits for the GM")
    expect(button(gm, "2 dice")).to_have_count(2)
    assert moved(gm, before, answers) == {}
    newer = f".open-roll.yours:not(#roll-{older}) > .choice-group button"
    before = gm.evaluate(PLACES, newer)
    button(gm, "2 dice").last.focus()
    send(gm, "roll.settle", roll=older)  # not from a button, so as a second GM would
    expect(button(gm, "2 dice")).to_have_count(1)
    assert moved(gm, before, newer) == {}
    expect(button(gm, "2 dice")).to_be_focused()

    # A handout floats over the stage.
    before = pat.evaluate(PLACES, STILL)
    letter = send(gm, "page.create", book="handouts", title="A letter", text="Dear all")["page"]
    send(gm, "handout.show", page=letter, everyone=True)
    expect(pat.locator(".written")).to_be_visible()
    assert moved(pat, before) == {}


def test_a_figure_is_acted_on_where_it_stands_and_dropping_it_on_a_victim_readies_the_attack(people):
    gm, [pat], [hero], foes = a_fight(people, "Black Christmas", PHONE, **LAPTOP)
    card = act_on(gm, "Shambler 3")
    button(card, "Raise damage").click(click_count=2)
    expect(figure(pat, "Shambler 3").locator("[data-counter=damage] b")).to_have_text("2")
    button(card, "Lower damage").click()
    expect(figure(pat, "Shambler 3").locator("[data-counter=damage] b")).to_have_text("1")
    button(card, "Out of action").click()
    expect(figure(pat, "Shambler 3")).to_contain_class("out")
    check_access(gm)
    gm.keyboard.press("Escape")
    expect(figure(gm, "Shambler 3").locator(".token")).to_be_focused()

    # A player's tap on a foe aims at it, and offers nothing of the GM's.
    expect(act_on(pat, "Shambler 5").get_by_role("button")).to_have_text(["Attack"])
    aims_at(pat, "Shambler 5")
    expect(figure(pat, "Shambler 5").locator(".token")).to_contain_class("aimed")
    check_thumbs(pat)

    def readied(name):
        expect(gm.get_by_label("Who acts").locator(":checked")).to_have_text(name)
        aims_at(gm, "Juniper Sprocket")
        expect(gm.locator(".odds")).to_be_visible()

    figure(gm, "Shambler 2").locator(".token").drag_to(gm.locator(f"#hero-{hero} .token"))
    readied("Shambler 2")
    show_a_map(gm)
    x, y = place_of(gm, "Juniper")
    send(
        gm,
        "token.move",
        map=gm.locator("[data-unplaced]").get_attribute("data-open").split("=")[1],
        places={foes[3]: [x - 280, y]},
    )
    stands(gm, "Shambler 4", x - 280, y)
    drag(gm, (x - 280, y), (x, y))
    readied("Shambler 4")
    stands(pat, "Shambler 4", x - 70, y)
    expect(token(gm, "Juniper")).to_contain_class("aimed")


class Traffic:
    """What a page asks of the server from now on."""

    def __init__(self, page):
        self.requests, self.frames = [], []
        page.on(
            "websocket", lambda socket: socket.on("framesent", lambda f: self.frames.append(json.loads(f)))
        )
        page.reload()
        idle(connected(page))
        page.on("request", lambda request: "/static/" in request.url or self.requests.append(request.url))

    def taken(self):
        types = [frame["type"] for frame in self.frames]
        self.frames.clear()
        return types


@pytest.mark.parametrize("game", ["Black Christmas", "Valiant"])
def test_a_move_brings_its_pool_and_odds_in_one_round_trip_and_a_roll_needs_no_request(people, server, game):
    gm, [pat], _, foes = a_fight(people, game, LAPTOP)
    send(gm, "sheet.reveal", figure=foes[0])
    watched, traffic = Traffic(gm), Traffic(pat)
    button(pat, "Attack").click()
    expect(pat.locator(".odds")).to_contain_text("%")
    assert traffic.taken() == ["dock"]
    server.unscript()
    button(pat, "Roll").click()
    expect(gm.locator("#latest .roll-card").first).to_be_visible()
    expect(button(idle(pat), "Attack")).to_have_attribute("aria-pressed", "false")
    assert traffic.requests == watched.requests == []


def test_a_firefly_action_needs_no_request_and_an_empty_pool_no_preview(people, server):
    gm, [pat], _, _ = a_fight(people, "Firefly", LAPTOP)
    watched, traffic = Traffic(gm), Traffic(pat)
    server.script(3, 2, 4, 3)
    for die in ("difficulty:6", "die:6"):
        gm.locator(f'#pool [value="{die}"]').check()
    button(gm, "Roll").click()
    expect(pat.locator(".call")).to_have_text("Beat 5")
    assert "preview" not in traffic.taken()
    for die in ("attribute:Mental", "skill:Fix"):
        pat.locator(f'#pool [value="{die}"]').check()
    expect(pat.locator(".odds")).to_be_visible()
    button(pat, "Roll").click()
    button(pat, "Accept the result").click()
    expect(gm.locator("#latest .verdict")).to_have_text("Success")
    assert traffic.requests == watched.requests == []


def test_the_log_folds_a_rolls_bookkeeping_into_its_card_and_everything_means_everything(people, server):
    _, [pat], [hero], foes = a_fight(people, "Black Christmas", {})
    server.script(*[5] * 6, *[2] * 4, *[5] * 4, *[2] * 4)
    send(pat, "black-christmas.attack", actor=hero, target=foes[0], ranged=False)
    hurt = pat.locator("#log .line.change", has_text="+4 damage")
    expect(hurt).to_be_attached()
    expect(hurt).to_be_hidden()
    expect(pat.locator("#log .die:visible")).to_have_count(0)  # the tray has the dice
    button(pat, "The last roll in full").click()
    expect(pat.locator("#latest .die:visible")).to_have_count(0)
    expect(pat.locator("#log .die").first).to_be_visible()
    pat.reload()
    pat.locator("#log .bookkeeping").last.click()
    expect(hurt).to_be_visible()

    notes = open_sheet(pat, "Juniper Sprocket").get_by_label("Notes").input_value()
    tab(pat, "Log")
    send(pat, "sheet.edit", figure=hero, path="notes", value="Owes Clinker a biscuit", expected=notes)
    expect(pat.locator("#log .line.sheet")).to_have_count(0)
    pat.locator("#log-filter select").select_option(label="Everything")
    expect(pat.locator("#log .line.sheet")).to_contain_text("biscuit")
    send(pat, "sheet.edit", figure=hero, path="notes", value="Paid up", expected="Owes Clinker a biscuit")
    expect(pat.locator("#log .line.sheet").last).to_contain_text("Paid up")
    expect(pat.locator("#log > .line.change", has_text="+4 damage")).to_be_visible()


@pytest.mark.parametrize("game", CASTS)
def test_a_tv_fits_a_fight_of_nine(people, game):
    hero, foe = CASTS[game]
    gm = people.gm(game, viewport={"width": 1920, "height": 1080})
    bring(gm, *hero, count=3)
    bring(gm, *foe, count=6)
    send(gm, "turns.start")
    send(gm, "chat", text="/r 12d6")
    gm.goto(f"{gm.url}?as=tv")
    expect(connected(gm).locator(".figure")).to_have_count(9)
    for card in gm.locator(".figure, .turn-order li, #latest").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    shoot(gm, f"tv-nine-{game}")
