"""What the lobby, the board and the game's dialogs show."""

from rules.commands import PLAYERS
from rules.errors import Malformed
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish import view
from rules.games.yuletide_skirmish.match import PRACTICE, Challenge, Match, PastMatch
from rules.games.yuletide_skirmish.pieces import STARTER, UPGRADES
from rules.games.yuletide_skirmish.position import Settings
from rules.games.yuletide_skirmish.sheets import CustomPiece, Team, starter_table
from rules.games.yuletide_skirmish.squares import COLOURS
from rules.model import Json
from rules.panels import Look, Panel
from rules.table import Table


def _teams(look: Look, also: str | None = None) -> list[Json]:
    """The viewer's own teams and the one with the id `also`, then the ready-made ones."""
    own = [(f.id, f.name, f.sheet) for f in look.figures(Team) if f.seat == look.viewer.seat or f.id == also]
    ready = [(key, team.name, team) for key, team in Team.ready_made().items()]
    return [{"key": key, "name": name, "team": team} for key, name, team in own + ready]


def new_match(look: Look) -> Json:
    seats = [s for s in look.table.seats() if s.role != "spectator" and s.id != look.viewer.seat]
    asked = look.params.get("team")
    teams = sorted(_teams(look, asked), key=lambda team: team["key"] != asked)
    return {"seats": seats, "practice": PRACTICE, "teams": teams}


def challenges(look: Look) -> Json:
    name, open_ones = look.table.seat_name, look.table.all(Challenge)
    return {
        "challenges": [{"of": c, "by": name(c.challenger.seat), "to": name(c.seat)} for c in open_ones],
        "teams": _teams(look) if any(c.seat == look.viewer.seat for c in open_ones) else [],
    }


def _challenged(table: Table) -> list[str]:
    return [seat for c in table.all(Challenge) for seat in (c.seat, c.challenger.seat)]


def _shown(look: Look, match: Match) -> Json:
    return {"match": view.whole(look.table, match), "recent": match.recent[::-1]}


def stage(look: Look) -> Json:
    """Every match in brief, and the last to move in full: a browser fetches any other that it wants."""
    on_show = look.table.all(Match)
    context: Json = {"matches": [view.summary(look.table, match) for match in on_show]}
    return context | (_shown(look, max(on_show, key=lambda match: match.at)) if on_show else {})


def _named(look: Look) -> Match:
    return matches.find(look.table, look.params.get("match", "")[:40])


def one_match(look: Look) -> Json:
    return _shown(look, _named(look))


def replay(look: Look) -> Json:
    move = look.params.get("move", "1")
    if not (move.isascii() and move.isdigit() and len(move) < 7):
        raise Malformed("Give the number of a move.", "move")
    return {"frames": view.frames(look.table, _named(look), int(move))}


def past(look: Look) -> Json:
    finished = [match for match in look.table.all(PastMatch) + look.table.all(Match) if match.position.result]
    return {
        "matches": [
            view.summary(look.table, match)
            | {
                "teams": [match.players[side].team.name for side in COLOURS],
                "open": not match.position.starter,
                "moves": match.moves,
            }
            for match in sorted(finished, key=lambda match: -match.at)
        ]
    }


def tools(look: Look) -> Json:
    match = _named(look)
    position, overrule = match.position, look.viewer.is_gm and bool(look.params.get("overrule"))
    return {
        "open": not position.starter,
        "quote": {"match": match.id, "overrule": overrule},
        "own_side": match.side_of(look.viewer.seat),
        "sides": [{"side": side, "tracker": position.sides[side].tracker} for side in COLOURS],
        "shelf": look.table.figures(CustomPiece, place="shelf"),
        "types": list(STARTER),
        "settings": [
            {"key": key, "title": field.title, "value": getattr(position.settings, key)}
            | {"most": max((getattr(limit, "le", 0) for limit in field.metadata), default=0)}
            for key, field in Settings.model_fields.items()
        ],
    }


def how_to_play(look: Look) -> Json:
    effects = {
        "advantage": "You may spend one to roll twice and keep the higher.",
        "disadvantage": "You must spend one, roll twice and keep the lower. With Advantage, they cancel.",
        "blessing": "+1 Defence, for good.",
        "curse": "−1 Attack, for good.",
    }
    tokens = [(token, token.title(), effect) for token, effect in effects.items()]
    return {"starter": starter_table(), "upgrades": UPGRADES.values(), "tokens": tokens}


FOLDER = "games/yuletide-skirmish"
PANELS = (
    Panel("challenges", f"{FOLDER}/challenges.html", challenges, "stage", seats=_challenged, order=12),
    Panel("matches", f"{FOLDER}/matches.html", stage, "stage", order=15),
    Panel("match", f"{FOLDER}/match.html", one_match, "dialog"),
    Panel("replay", f"{FOLDER}/replay.html", replay, "dialog"),
    Panel("tools", f"{FOLDER}/tools.html", tools, "dialog", title="Board tools", who=PLAYERS),
    Panel(
        "new-match", f"{FOLDER}/new_match.html", new_match, "menu", title="New match", who=PLAYERS, order=5
    ),
    Panel("past", f"{FOLDER}/past.html", past, "menu", title="Past matches"),
    Panel("rules", f"{FOLDER}/rules.html", how_to_play, "menu", title="How to play", order=65),
)
