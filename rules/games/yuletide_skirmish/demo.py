from rules.commands import Command
from rules.demo import Demo, Send
from rules.games.yuletide_skirmish import lobby
from rules.games.yuletide_skirmish.match import PRACTICE, Player
from rules.games.yuletide_skirmish.position import Step
from rules.games.yuletide_skirmish.referee import Referee
from rules.games.yuletide_skirmish.sheets import Team
from rules.games.yuletide_skirmish.turns import deploy_as_suggested
from rules.table import Table

BONHOMMES = ["a5", "b4", "c6", "f4", "g5", "h3"]


def _skip_ahead(referee: Referee) -> None:
    """Deploy both sides, and bring two pieces within reach."""
    position = referee.position
    position.bonhommes = list(BONHOMMES)
    deploy_as_suggested(referee, "red")
    deploy_as_suggested(referee, "green")
    pieces = {(piece.side, piece.type): piece for piece in position.pieces}
    pieces["red", "queen"].square, pieces["green", "pawn"].square = "d4", "d6"
    referee.then(Step(name="next_turn"))


class StartDemo(Command):
    """It has no name, so nobody can send it."""

    type = "yuletide-skirmish.demo"
    starts_play = True
    undoable = False

    def run(self, table: Table) -> None:
        teams = Team.ready_made()
        red = Player(seat=table.sender.id, team=teams["sleigh-riders"])
        lobby.start(table, "starter", red, Player(seat=PRACTICE.id, team=teams["carollers"]), _skip_ahead)


def set_up(send: Send) -> str:
    send(StartDemo())
    return ""


DEMO = Demo(
    "Snowballs on the green",
    (
        "You are Red. Tap your Queen in the middle, then the Pawn in front of her.",
        "Or Attack a snowman: when it falls, you throw it at an enemy.",
    ),
    set_up,
)
