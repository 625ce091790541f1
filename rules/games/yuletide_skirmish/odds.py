"""What is added to each side's dice (S5, S7), and the exact chance that an Attack slays."""

from collections import defaultdict
from functools import lru_cache

from rules.games.yuletide_skirmish import paths, wassail
from rules.games.yuletide_skirmish.pieces import FORTRESS_DEFENCE
from rules.games.yuletide_skirmish.position import Attack, Piece, Position
from rules.games.yuletide_skirmish.squares import ADJACENT

Bonuses = dict[str, int]  # by cause
Pool = tuple[tuple[int, ...], int]  # the dice, and 1 at Advantage or -1 at Disadvantage


def attack_bonuses(position: Position, piece: Piece, attack: Attack | None = None) -> Bonuses:
    return {
        "Snowball Onslaught": len(attack.snowballs) if attack else 0,
        "Curse": -piece.count("curse") * position.settings.curse,
        "modifier": attack.attack_modifier if attack else 0,
    }


def defence_bonuses(position: Position, piece: Piece, attack: Attack | None = None) -> Bonuses:
    huddle = position.beside(piece, piece.side) if position.applies(piece, "huddle") else []
    return {
        "adjacent Pawns": sum(ally.type == "pawn" for ally in huddle),
        "Rook's rule": FORTRESS_DEFENCE * position.applies(piece, "fortress"),
        "Blessing": piece.count("blessing") * position.settings.blessing,
        "modifier": attack.defence_modifier if attack else 0,
    }


def hindered(position: Position, piece: Piece) -> bool:
    """Must it spend a Disadvantage token on its next roll?"""
    return position.settings.disadvantage and piece.count("disadvantage") > 0


@lru_cache(maxsize=512)
def _spread(pool: Pool) -> dict[int, float]:
    dice, edge = pool
    chances = {0: 1.0}
    for sides in dice:
        rolled: dict[int, float] = defaultdict(float)
        for total, share in chances.items():
            for face in range(1, sides + 1):
                rolled[total + face] += share / sides
        chances = rolled
    if not edge:
        return dict(chances)
    kept, passed = {}, 0.0
    for total in sorted(chances, reverse=edge < 0):
        kept[total] = (passed + chances[total]) ** 2 - passed**2
        passed += chances[total]
    return kept


@lru_cache(maxsize=8192)
def beats(attack: Pool, defence: Pool, lead: int = 0) -> float:
    """The chance that the first pool, plus `lead`, comes out higher than the second."""
    against = _spread(defence).items()
    return sum(p * q for ours, p in _spread(attack).items() for theirs, q in against if ours + lead > theirs)


def opening_pool(position: Position, piece: Piece) -> Pool:
    """What it would roll if it Attacked now, counting the token that Activating would bring (Y5)."""
    chilled = not piece.activated and wassail.chilled(position, piece)
    return tuple(piece.dice), -(hindered(position, piece) or chilled)


def forecast(position: Position, piece: Piece, target: Piece) -> float:
    """Before anybody chooses to spend anything. A Joker is taken to play its prank on its target."""
    ours, lead = opening_pool(position, piece), sum(attack_bonuses(position, piece).values())
    pranks = not piece.activated and piece.has("prank") and target.square in ADJACENT[piece.square]
    worse = hindered(position, target) or bool(pranks and not wassail.sheltered(position, target))
    return beats(ours, (tuple(target.dice), -worse), lead - sum(defence_bonuses(position, target).values()))


def throw_forecast(position: Position, piece: Piece, target: Piece) -> float:
    """That Attacking a Bonhomme would end with the throw slaying this target."""
    lead = sum(attack_bonuses(position, piece).values())
    return beats(opening_pool(position, piece), (tuple(target.dice), 0), lead)


def edge(position: Position, attack: Attack, piece: Piece) -> int:
    return (piece.id in attack.at_advantage) - hindered(position, piece)


def _in_line(position: Position, attack: Attack) -> list[Piece]:
    """Whom the attacker could throw the Bonhomme at, from where it would end."""
    piece = position.piece(attack.attacker)
    after = position.model_copy(update={"bonhommes": [s for s in position.bonhommes if s != attack.square]})
    if not attack.travels:
        return paths.in_sight(after, piece, piece.square)
    arrives = paths.may_stand(after, piece, attack.square)
    return paths.in_sight(
        after, piece, attack.square if arrives else paths.short_of(position, piece, attack.square)
    )


def as_declared(position: Position, attack: Attack) -> float:
    """The chance of an Attack that is under way, with what has been spent on it so far.

    A Bonhomme nearly always falls, so against one this is the chance of the best throw that follows.
    """
    piece = position.piece(attack.attacker)
    ours = tuple(piece.dice), edge(position, attack, piece)
    lead = sum(attack_bonuses(position, piece, attack).values())
    if not attack.defender:
        throws = (beats(ours, (tuple(enemy.dice), 0), lead) for enemy in _in_line(position, attack))
        return max(throws, default=0)
    target = position.piece(attack.defender)
    lead -= sum(defence_bonuses(position, target, attack).values())
    return beats(ours, (tuple(target.dice), edge(position, attack, target)), lead)
