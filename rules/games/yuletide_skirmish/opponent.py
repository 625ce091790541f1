"""The practice opponent. It weighs each option that a player would be offered, one move ahead."""

import random
from collections import defaultdict

from rules.games.yuletide_skirmish import odds, paths
from rules.games.yuletide_skirmish.attacks import under_way
from rules.games.yuletide_skirmish.pieces import LAST_TURN
from rules.games.yuletide_skirmish.position import Piece, Position
from rules.games.yuletide_skirmish.referee import DECLINE, Option, Question, question
from rules.games.yuletide_skirmish.squares import OTHER, distance

# Everything is weighed in points of cost.
TOKEN = 0.15
CAUTION = 0.6  # a threat counts for less than a blow struck, or both sides would stay at home
STRIDE = 0.04  # for each square nearer to the enemy
WHIM = 0.02  # breaks ties, so that no two matches are alike
ROLES = {"fortress": 0.4, "decree": 0.3, "encore": 0.2, "rally": 0.1}


def choose(position: Position, seed: int | str) -> Option:
    asked = question(position)
    assert asked, "the practice opponent was not asked anything"
    judge, whim = Judge(asked), random.Random(seed)
    return max(asked.options(), key=lambda option: judge.weigh(option) + whim.random() * WHIM)


def worth(piece: Piece) -> float:
    return piece.cost + 0.5


class Judge:
    def __init__(self, asked: Question) -> None:
        self.asked, self.position = asked, asked.position
        self.occupants = self.position.occupants()
        self.enemies = self.position.standing(OTHER[asked.side])
        self._threats: dict[str, dict[str, list[Piece]]] = {}
        self._risks: dict[tuple[str, str], float] = {}
        self._standings: dict[tuple[str, str], float] = {}

    def weigh(self, option: Option) -> float:
        if option.verb in ("move", "attack", "wait"):
            return self._action(option)
        if option.verb == "activate":
            return -1  # naming an action leads to the same question
        if option.verb in ("suggest", "deploy"):
            return option.verb == "suggest"
        if self.asked.step.name in ("snowball", "advantage"):
            return self._stake(option)
        return 0 if option == DECLINE else self._pick(option)

    def _action(self, option: Option) -> float:
        piece = self.position.piece(option.piece)
        here = self._standing(piece, piece.square)
        if option.verb == "wait":
            return 0
        there = self._standing(piece, option.square)
        if option.verb == "move":
            return there - here + TOKEN * piece.has("rally")
        target = self.occupants.get(option.square)
        if target is None:
            seen = paths.in_sight(self.position, piece, option.square)
            throws = [odds.throw_forecast(self.position, piece, enemy) * worth(enemy) for enemy in seen]
            return max(throws, default=0) + there - here
        chance = odds.forecast(self.position, piece, target)
        short = self._standing(piece, paths.short_of(self.position, piece, option.square))
        return chance * (worth(target) + TOKEN + there) + (1 - chance) * short - here

    def _stake(self, option: Option) -> float:
        """Spend a token on a roll when it moves the odds by more than it is worth."""
        attack = under_way(self.position)
        if not attack.defender:
            piece = self.position.piece(attack.attacker)
            return (option != DECLINE) == bool(paths.in_sight(self.position, piece, attack.square))
        target = self.position.piece(attack.defender)
        slain = (self.asked.chance(option) or 0) * worth(target)
        return (-slain if target.side == self.asked.side else slain) - TOKEN * (option != DECLINE)

    def _pick(self, option: Option) -> float:
        if option.verb == "flee":
            piece = self.position.piece(self.asked.step.piece)
            price = self.position.sides[piece.side].tracker * 2 * TOKEN
            return worth(piece) - price + self._standing(piece, option.square)
        piece = self.position.piece(option.piece)
        if option.verb == "borrow":
            return ROLES.get(option.detail, -1)
        if option.verb == "spend":
            return -worth(piece) - (option.detail == "blessing")
        if (chance := self.asked.chance(option)) is not None:
            return chance * worth(piece)
        aimed_at = any(step.name == "attack" and step.square == piece.square for step in self.position.agenda)
        return worth(piece) + 5 * (aimed_at and option.detail == "disadvantage")

    def _standing(self, piece: Piece, square: str) -> float:
        """How good a square is for the piece: near the enemy, and out of its reach."""
        if (piece.id, square) not in self._standings:
            safe = 1.0
            for enemy in self._threats_to(piece).get(square, ()):
                safe *= 1 - self._risk(enemy, piece)
            gap = min(distance(square, enemy.square) for enemy in self.enemies)
            self._standings[piece.id, square] = -CAUTION * (1 - safe) * worth(piece) - STRIDE * gap
        return self._standings[piece.id, square]

    def _threats_to(self, piece: Piece) -> dict[str, list[Piece]]:
        """Who could Attack each square, once this piece has left its own."""
        if piece.id not in self._threats:
            blocked = {*self.occupants, *self.position.bonhommes} - {piece.square}
            threats = self._threats[piece.id] = defaultdict(list)
            for enemy in self.enemies:
                for square in paths.reach(enemy, blocked):
                    threats[square].append(enemy)
        return self._threats[piece.id]

    def _risk(self, enemy: Piece, piece: Piece) -> float:
        if (enemy.id, piece.id) not in self._risks:
            soon = 1 if not enemy.activated else 0.7 * (self.position.turn < LAST_TURN)
            self._risks[enemy.id, piece.id] = soon * odds.forecast(self.position, enemy, piece)
        return self._risks[enemy.id, piece.id]
