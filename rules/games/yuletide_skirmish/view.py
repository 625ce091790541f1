"""A match as the browser's board is given it. Nothing in a match is secret, so everyone gets the same."""

from rules.games.yuletide_skirmish import decks
from rules.games.yuletide_skirmish.match import Frame, Match, scene
from rules.games.yuletide_skirmish.pieces import LAST_TURN, STARTER, UPGRADES
from rules.games.yuletide_skirmish.position import Piece, Position
from rules.games.yuletide_skirmish.referee import Question, question
from rules.games.yuletide_skirmish.squares import COLOURS, OTHER
from rules.model import Json
from rules.table import Table

REPLAY_PAGE = 40  # moves


def summary(table: Table, match: Match) -> Json:
    asked, result = question(match.position), match.position.result
    waits_for = OTHER[match.asks_back] if match.asks_back else asked and asked.side
    title = match.title(table)
    return {
        "id": match.id,
        "state": f"{match.at} {match.asks_back} {title}",  # differs whenever the whole view would
        "title": title,
        "seats": [match.players[side].seat for side in COLOURS],
        "waits_for": match.players[waits_for].seat if waits_for else None,
        "result": result and result.dump(),
        "winner": result and result.winner and match.name(table, result.winner),
    }


def _profile(position: Position, piece: Piece) -> Json:
    standard = STARTER[piece.type]
    return piece.model_dump(include={"side", "type", "name", "cost"}) | {
        "dice": "+".join(f"{piece.dice.count(n)}d{n}".removeprefix("1") for n in dict.fromkeys(piece.dice)),
        "path": standard.path if position.starter else "",
        "rules": [piece.wording(rule) for rule in position.rules_of(piece)],
        "custom": piece.name != piece.type.title(),
    }


def _aim(position: Position) -> list[str] | None:
    """From where to where the action goes that a question is holding up."""
    if attack := position.attack:
        return [position.piece(attack.attacker).square, attack.square]
    named = next((step for step in position.agenda if step.name in ("move", "attack")), None)
    return [position.piece(named.piece).square, named.square] if named else None


def _asking(asked: Question) -> Json:
    return {
        "name": asked.step.name,
        "side": asked.side,
        "piece": asked.step.piece,
        "title": asked.title,
        "prompt": asked.prompt(),
        "doing": asked.doing,
        "interrupts": not asked.begins_move,
        "aim": _aim(asked.position),
        "options": [
            o._asdict() | {"label": asked.label(o), "chance": asked.chance(o), "pelts": asked.pelts(o)}
            for o in asked.options()
        ],
    }


def whole(table: Table, match: Match) -> Json:
    position, asked = match.position, question(match.position)
    players = {
        side: {
            "seat": match.players[side].seat,
            "name": match.name(table, side),
            "team": match.players[side].team.name,
            "upgrades": [vars(UPGRADES[upgrade]) for upgrade in position.sides[side].upgrades],
        }
        for side in COLOURS
    }
    drawn = {deck: [card for card in position.drawn if card in cards] for deck, cards in decks.DECKS.items()}
    return summary(table, match) | {
        "at": match.at,
        "moves": match.moves,
        "mode": position.mode,
        "last_turn": LAST_TURN,
        "players": players,
        "roster": {piece.id: _profile(position, piece) for piece in position.pieces},
        "scene": scene(position),
        "question": asked and _asking(asked),
        "back": list(match.back),
        "asks_back": match.asks_back,
        "decks": [
            {
                "deck": deck,
                "name": decks.NAMES[deck],
                "left": len(cards) - len(drawn[deck]),
                "drawn": drawn[deck],
            }
            for deck, cards in decks.DECKS.items()
        ],
    }


def frames(table: Table, match: Match, move: int) -> dict[int, Json]:
    """The page of the match's history that holds that move, by move number."""
    first = (move - 1) // REPLAY_PAGE * REPLAY_PAGE + 1
    found = {n: table.find(Frame, f"{match.id}-{n}") for n in range(first, first + REPLAY_PAGE)}
    return {n: {"scene": f.scene, "said": [beat.text for beat in f.beats]} for n, f in found.items() if f}
