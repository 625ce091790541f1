"""Summoning Bonhommes (Y1, Y4), and the throw that follows when one is slain (Y3)."""

from rules.dice import Die
from rules.games.yuletide_skirmish import odds, paths, wassail
from rules.games.yuletide_skirmish.pieces import BONHOMMES
from rules.games.yuletide_skirmish.position import Clash, Piece, Position, Step
from rules.games.yuletide_skirmish.referee import Option, Question, Referee, Total, task
from rules.games.yuletide_skirmish.squares import SQUARES
from rules.words import listed


def _summon(referee: Referee, ranks: int) -> str:
    """Roll for an empty square of that many middle ranks."""
    while True:
        rank, file = referee.roll([ranks, 8])
        square = SQUARES[file, rank + (8 - ranks) // 2]
        if referee.position.is_empty(square):
            referee.position.bonhommes.append(square)
            return square


def set_up(referee: Referee) -> None:
    referee.say(f"Bonhommes stand on {listed(sorted(_summon(referee, 4) for _ in range(BONHOMMES)))}.")


@task
def replace_bonhomme(referee: Referee, step: Step) -> None:
    referee.say(f"A new Bonhomme pops up on {_summon(referee, 8)}.")


def slay(position: Position, piece: Piece) -> None:
    piece.square, piece.slain, piece.tokens = "", True, {}
    if position.sides[piece.side].mummer == piece.id:
        position.sides[piece.side].mummer = ""


class Throw(Question, name="throw"):
    """The step's `count` is X."""

    title = "The Bonhomme's throw"
    doing = "picking whom to throw it at"

    def prompt(self) -> str:
        return f"Pick an enemy in line. It is slain if it rolls under {self.step.count}."

    def options(self) -> list[Option]:
        piece = self.position.piece(self.step.piece)
        return [Option("pick", enemy.id) for enemy in paths.in_sight(self.position, piece, piece.square)]

    def label(self, option: Option) -> str:
        return f"Throw at {self.position.piece(option.piece).placed}"

    def chance(self, option: Option) -> float:
        return odds.beats(((), 0), (tuple(self.position.piece(option.piece).dice), 0), self.step.count)

    def answer(self, referee: Referee, option: Option) -> None:
        target, x = self.position.piece(option.piece), self.step.count
        faces = referee.roll(target.dice, target.side, f"for {target}")
        dice = [Die(sides=sides, face=face) for sides, face in zip(target.dice, faces, strict=True)]
        added = " + ".join(map(str, faces))
        total = Total(who=str(target), dice=dice, sum=added, total=sum(faces), side=target.side)
        flies = f"The Bonhomme flies at {target.placed}, who rolls {total.total} against {x}"
        self.position.trail.pelted = target.square
        self.position.trail.clash = Clash(square=target.square, side=self.side, attack=x, defence=total.total)
        if total.total < x:
            referee.say(f"{flies} and is slain.", total, tone="outcome")
            slay(self.position, target)
        else:
            referee.say(f"{flies} and stays standing.", total, tone="outcome")
            wassail.gain(referee, target, "disadvantage")
