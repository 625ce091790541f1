"""A campaign of each game, stopped in the middle of an open roll or a match, and the command that goes on."""

import io
import json
import re
import zipfile
from contextlib import contextmanager

from rules.games.yuletide_skirmish.match import Match
from rules.games.yuletide_skirmish.moves import question
from tests import pictures
from tests.bots import Bot, Cast
from tests.campaigns.visitors import Visitor

FACES = [4, 2, 3, 4, 3, 2, 2] * 20  # any die can show these


@contextmanager
def scripted(server):
    server.script(*FACES)
    yield
    server.unscript()


def get(bot, part):
    response = bot.request("GET", f"campaigns/{bot.campaign}/{part}")
    assert response.status_code == 200, response.text
    return response


def bring(bot, kind, ready_made=None, **more):
    made = bot.request(
        "POST", f"campaigns/{bot.campaign}/sheets/", json={"kind": kind, "ready_made": ready_made, **more}
    )
    assert made.status_code == 201, made.text
    return made.json()["sheets"][0]["id"]


def upload(bot, data, use):
    return bot.request("POST", f"campaigns/{bot.campaign}/pictures/?for={use}", content=data).json()[
        "picture"
    ]


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def records_in(data):
    return [json.loads(line) for line in unzipped(data)["records.jsonl"].splitlines()]


def send_archive(bot, data):
    return bot.request("POST", "campaigns/import/", content=data)


def import_to(server, data):
    """Returns the answer, and a bot for each seat: the players' come by their new personal links."""
    gm = Bot.sign_up(server)
    response = send_archive(gm, data)
    assert response.status_code == 201, response.text
    made = response.json()
    gm.campaign, gm.seat = made["id"], made["seat"]
    bots = {gm.seat: gm}
    for each in made["links"]:
        visitor = Visitor(server)
        visitor.submit(each["link"])
        token = re.search(r'readonly value="([^"]+)"', visitor.submit("/account/", name="Mine").text)[1]
        bots[each["seat"]] = Bot(server, token, made["id"], each["seat"])
    return made, bots


def _answer(bot):
    """The first choice that an open roll waits for from this bot."""
    roll = get(bot, "rolls/").json()["rolls"][-1]
    choice = next(choice for choice in roll["choices"] if choice["waits"])
    return {"seat": bot.seat, "type": "roll.answer", "roll": roll["id"], "choice": choice["id"]}


def _black_christmas(cast):
    elf, foe = bring(cast.player, "character", "elf"), bring(cast.gm, "grinch", "shambler")
    cast.player.send("black-christmas.attack", actor=elf, target=foe, stunt="Down the escalator rail")
    return _answer(cast.gm)


def _valiant(cast):
    hero, foe = bring(cast.player, "dossier", "super"), bring(cast.gm, "villain", "bruiser")
    cast.gm.send("valiant.attack", actor=foe, target=hero)
    return _answer(cast.player)


def _firefly(cast):
    wren = bring(cast.player, "crew", sheet={"name": "Wren", "skills": {"Fight": 6}})
    cast.gm.send("firefly.frame", actor=wren, stake="The airlock", pool=["difficulty:6", "die:6"])
    pool = ["attribute:Physical", "skill:Fight"]
    return {"seat": cast.player.seat, "type": "firefly.roll", "figure": wren, "pool": pool}


def _yuletide_skirmish(cast):
    challenged = cast.player.send("yuletide-skirmish.challenge", seat=cast.other.seat, team="mummers")[-1]
    cast.other.send("yuletide-skirmish.accept", challenge=challenged["challenge"], team="mummers")
    for _ in range(5):
        go_on(_next_move(cast), bots_of(cast))
    return _next_move(cast)


def _next_move(cast):
    records = records_in(get(cast.gm, "archive/").content)
    match = Match.load(next(record["data"] for record in records if record["kind"] == Match.kind))
    asked = question(match.position)
    move = {
        "type": "yuletide-skirmish.play",
        "match": match.id,
        "at": match.at,
        **next(iter(asked.options()))._asdict(),
    }
    return {"seat": match.players[asked.side].seat, **move}


def _any_game(cast):
    bring(cast.gm, "design", "2d6")
    hero, foe = bring(cast.player, "character", "reporter"), bring(cast.gm, "foe", "lodger")
    cast.gm.send("any-game.roll_turns")
    cast.gm.send("any-game.move", figure=foe, counter="harm", change=1)
    cast.player.send("any-game.pool", change=2)
    return {"seat": cast.player.seat, "type": "any-game.roll", "actor": hero, "button": "nerve"}


GAMES = {
    "any-game": _any_game,
    "black-christmas": _black_christmas,
    "firefly": _firefly,
    "valiant": _valiant,
    "yuletide-skirmish": _yuletide_skirmish,
}


def bots_of(cast):
    return {bot.seat: bot for bot in (cast.gm, cast.player, cast.other)}


def stop_mid_play(server, game):
    """Returns the cast, and the next command with the `seat` that sends it."""
    cast = Cast(server, game)
    cast.player.say("/w Olive the key is under the mat")
    cast.player.send("page.create", book="notes", title="My diary", text="I took the key.")
    cast.gm.send("page.create", book="notes", title="Plans", text="The tree is the mole.")
    picture = upload(cast.gm, pictures.plain(pictures.SECRET), "page")
    cast.gm.send("page.create", book="handouts", title="The letter", pictures=[picture])
    with scripted(server):
        cast.gm.say("/gmroll 2d6 behind the screen")
        return cast, GAMES[game](cast)


def go_on(step, bots):
    return bots[step["seat"]].send(**{key: value for key, value in step.items() if key != "seat"})
