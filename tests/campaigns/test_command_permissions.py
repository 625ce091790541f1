"""Every command, sent by the GM, a player, another player, a spectator and an outsider.

A new command fails here until its permission is stated. Whatever a command aims at belongs to the player.
"""

import pytest
from django.db import transaction

from accounts.models import User
from campaigns import play
from rules.commands import COMMANDS
from rules.engine.registry import games
from rules.errors import Refusal
from tests.campaigns.seated import ROLES, Seated

pytestmark = pytest.mark.django_db

GM, OWNER = {"gm"}, {"gm", "player"}
PLAYERS, ANYONE = OWNER | {"other"}, OWNER | {"other", "spectator"}

STATED = {
    "": [
        (GM, "roll.settle roll.void counter.set switch.set seat.role invite.replace"),
        (GM, "campaign.rename sheet.move sheet.reveal sheet.approve"),
        (GM, "scene.start scene.end night.start night.end turns.start turns.order turns.give turns.stop"),
        (GM, "map.create map.show map.rename map.grid map.remove fog.paint fog.fill token.hide handout.show"),
        (GM, "scene.prepare scene.write scene.furnish scene.move scene.remove scene.cast scene.wings"),
        (GM, "scene.uncast scene.play scene.keep scene.stay scene.read adventure.write adventure.remove"),
        (GM, "recap.write sheet.note countdown.create countdown.set countdown.remove"),
        (GM, "seat.let_in seat.turn_away"),
        (GM, "random_table.save random_table.remove random_table.roll"),
        (OWNER, "sheet.edit sheet.add_item sheet.remove_item sheet.remove sheet.hand sheet.portrait"),
        (OWNER, "seat.rename seat.away seat.remove seat.relink roll.answer undo redo turns.next"),
        (OWNER, "token.place token.move token.resize token.remove page.remove sheet.restore"),
        (PLAYERS, "sheet.create pool.save pool.forget mark.add mark.erase safety.resume page.edit"),
        (ANYONE, "chat chat.speaker safety.pause page.create"),
        (OWNER, "chat.delete"),
        ({"player"}, "chat.edit"),
    ],
    "any-game": [
        (GM, "apply name_pool roll_turns"),
        (OWNER, "roll move refit"),
        (PLAYERS, "pool"),
    ],
    "black-christmas": [
        (GM, "expose nudge out tick restore award mob_attack"),
        (OWNER, "roll attack hide spot illusion race make trade buy hand_gadget tinker"),
    ],
    "firefly": [
        (GM, "start_episode name_episode end_act end_episode frame hero_die take_out gmc"),
        (
            GM,
            "deal step_card change_card discard",
        ),
        (OWNER, "roll trigger train asset keep_asset"),
    ],
    "valiant": [
        (GM, "award impose lift mob_attack"),
        (OWNER, "challenge attack resisted restore revive recuperate reconstitute advance twist pips"),
    ],
    "yuletide-skirmish": [
        (GM, "tracker"),
        (PLAYERS, "challenge keep_piece"),
        (OWNER, "accept decline play resign answer_take_back place slay token bonhomme"),
        (OWNER, "joker_cards deploy summon activate end_activation end_turn attack draw shuffle settings"),
        ({"player"}, "rematch take_back"),
    ],
}
PERMISSIONS = {
    f"{slug}.{name}".lstrip("."): (slug, allowed)
    for slug, rows in STATED.items()
    for allowed, names in rows
    for name in names.split()
}

# A value for each required field, by its name. `Seated.things` has those that name something at the table.
PLAIN = {
    "button": "strike", "counter": "health",
    "text": "hello", "name": "Nutmeg", "title": "Notes", "kind": "character", "path": "name", "value": 1,
    "expected": "", "choice": "luck", "book": "notes", "revision": 0, "size": 2, "points": [[1, 1]],
    "dock": "", "inputs": [], "pool": "none", "make": "k", "trait": "DEX", "gadget": "g0", "shares": {},
    "lose": "g0", "trigger": "t", "card": "c", "advance": "Physical", "track": "armor", "left": 1,
    "power": "p", "team": "carollers", "at": 0, "verb": "wait", "agree": True, "piece": "g1",
    "token": "blessing", "up": 1, "side": "green", "design": "pawn", "deck": "cards", "settings": {},
    "lesson": "hone", "night": 1, "scene": "n0", "countdown": "c0", "table": "t0", "adventure": "a0",
    "request": "q0",
}  # fmt: skip


class Door(Seated):
    def __init__(self, slug):
        super().__init__(slug)
        self.special = {"firefly.roll": {"pool": []}}

    def body(self, name, role):
        known = PLAIN | self.things | {"overrule": role == "gm"}
        aimed = ("figure", "seat", "seq", "overrule")
        fields = COMMANDS[name].model_fields.items()
        wanted = [key for key, field in fields if field.is_required() or key in aimed]
        return {key: known[key] for key in wanted if key in known} | self.special.get(name, {})

    def is_let_through(self, role, name):
        """Past the door, whether or not the rules then agree. Nothing is kept."""
        with transaction.atomic():
            try:
                self.send(role, name, **self.body(name, role))
                answer = True
            except Refusal as refusal:
                answer = refusal.status != 403 and refusal.message != play.NO_SUCH_TABLE
            transaction.set_rollback(True)
        return answer


def furnish_shared(table, server_dice):
    figure = table.things["figure"]
    [made] = table.send("gm", "map.create", name="Mall")
    map = made["map"]
    places = {figure: [50, 50]}
    table.send("gm", "map.show", map=map)
    table.send("gm", "token.place", map=map, places=places)
    table.send("gm", "turns.start")
    server_dice(1, 1)
    roll = table.send("player", "black-christmas.roll", actor=figure, traits=["MEN"])[-1]["roll"]
    [page] = table.send("player", "page.create", title="Clues", book="journal")
    [edit] = table.send("player", "sheet.edit", figure=figure, path="notes", value="Mine", expected="")
    table.send("player", "sheet.edit", figure=figure, path="exotic_move", value=True, expected=False)
    table.special["redo"] = {"seq": table.send("player", "undo")[0]["seq"]}
    said = table.send("player", "chat", text="hello")[0]["seq"]
    table.special |= {"chat.edit": {"seq": said}, "chat.delete": {"seq": said}}
    removed = table.sheet("player", table.campaign.game.sheets[0])
    table.send("player", "sheet.remove", figure=removed)
    table.special["sheet.restore"] = {"figure": removed}
    return {"map": map, "places": places, "roll": roll, "page": page["page"], "seq": edit["seq"]}


def furnish_skirmish(table, server_dice):
    """The player faces a fifth seat, so that the other player has no part in it."""
    table.users["rival"] = User.objects.create_user("rival")
    table.join("rival")
    offer = {"seat": table.seats["player"], "team": "mummers", "mode": "open"}
    first = table.send("rival", "yuletide-skirmish.challenge", **offer)[-1]["challenge"]
    started = table.send("player", "yuletide-skirmish.accept", challenge=first, team="carollers")[-1]
    table.send("rival", "yuletide-skirmish.deploy", match=started["match"])
    table.send("rival", "yuletide-skirmish.take_back", match=started["match"])
    second = table.send("rival", "yuletide-skirmish.challenge", **offer)[-1]["challenge"]
    server_dice(2, 4, 3, 1, 3, 2, 3, 7, 3, 8, 2, 8, 1)  # six Bonhommes, and Red is first
    practice = table.send("player", "yuletide-skirmish.challenge", seat="practice", team="mummers")[-1]
    table.special["yuletide-skirmish.play"] = {"match": practice["match"], "at": practice["seq"]}
    table.special["yuletide-skirmish.resign"] = {"side": "green"}
    return {"match": started["match"], "challenge": second}


def test_every_command_has_a_stated_permission():
    assert sorted(PERMISSIONS) == sorted(COMMANDS)
    assert set(STATED) == {"", *games()}


@pytest.mark.parametrize("slug", STATED)
def test_each_command_lets_through_just_those_it_is_for(slug, settings, tmp_path):
    settings.DATA_DIR, script = tmp_path, tmp_path / "dice-script"
    table = Door(slug or "black-christmas")
    if furnish := {"": furnish_shared, "yuletide-skirmish": furnish_skirmish}.get(slug):
        table.things |= furnish(table, lambda *faces: script.write_text(" ".join(map(str, faces))))
        script.unlink(missing_ok=True)
    stated = {name: allowed for name, (of, allowed) in PERMISSIONS.items() if of == slug}
    found = {name: {role for role in ROLES if table.is_let_through(role, name)} for name in stated}
    assert {name: roles for name, roles in found.items() if roles != stated[name]} == {}
