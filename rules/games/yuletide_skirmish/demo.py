from rules.commands import Command
from rules.demo import Demo, Send
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish.position import Step
from rules.games.yuletide_skirmish.turns import deploy_as_suggested
from rules.table import Table

BONHOMMES = ["a5", "b4", "c6", "f4", "g5", "h3"]


class SkipAhead(Command):
    """Deploys both sides and brings two pieces within reach. It has no name, so nobody can send it."""

    type = "yuletide-skirmish.demo"
    undoable = False

    def run(self, table: Table) -> None:
        [match] = matches.unfinished(table)
        with matches.move(table, match) as referee:
            position = referee.position
            position.first, position.agenda = "red", [Step(name="next_turn")]
            position.bonhommes = list(BONHOMMES)
            deploy_as_suggested(referee, "red")
            deploy_as_suggested(referee, "green")
            pieces = {(piece.side, piece.type): piece for piece in position.pieces}
            pieces["red", "queen"].square, pieces["green", "pawn"].square = "d4", "d6"
            referee.say("The demo skips ahead, and gives Red the first move.")


def set_up(send: Send) -> str:
    send("yuletide-skirmish.challenge", seat="practice", team="sleigh-riders", practice_team="carollers")
    send(SkipAhead())
    return ""


DEMO = Demo(
    "Snowballs on the green",
    (
        "You are Red. Tap your Queen in the middle, then the Pawn in front of her.",
        "Or Attack a snowman: when it falls, you throw it at an enemy.",
    ),
    set_up,
)
