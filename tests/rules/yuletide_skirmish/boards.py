"""Matches set up from, and compared with, boards drawn as text.

Capitals are Red (Pat), small letters Green (Olive), and `*` is a Bonhomme. Empty ranks are left out.
"""

from rules.games.yuletide_skirmish import turns
from rules.games.yuletide_skirmish.match import Match, Player
from rules.games.yuletide_skirmish.position import Position, Side, Step
from rules.games.yuletide_skirmish.referee import Referee, question
from rules.games.yuletide_skirmish.sheets import Team, starter_piece
from rules.games.yuletide_skirmish.squares import FILES
from tests.rules.cast import OTHER, PLAYER, Play

SLUG = "yuletide-skirmish"
RED, GREEN = PLAYER, OTHER
TYPES = dict(zip("pnbrjqk", ["pawn", "knight", "bishop", "rook", "joker", "queen", "king"], strict=True))
LETTERS = {type: letter for letter, type in TYPES.items()}


def cells(drawing):
    rows = [line.split() for line in drawing.strip().splitlines()]
    return {f + rank: cell for rank, *row in rows for f, cell in zip(FILES, row, strict=True) if cell != "."}


def position_of(drawing, mode="starter", red=(), green=(), turn=1, **tokens):
    """Each piece's id is the square that it starts on. `d4={"blessing": 1}` gives that piece tokens."""
    sides = {"red": Side(upgrades=list(red)), "green": Side(upgrades=list(green))}
    position = Position(mode=mode, sides=sides, turn=turn, first="red" if turn % 2 else "green")
    for square, cell in cells(drawing).items():
        if "*" in cell:
            position.bonhommes.append(square)
        if letter := cell.strip("*"):
            piece = starter_piece(TYPES[letter.lower()], square, "red" if letter.isupper() else "green")
            piece.square, piece.tokens = square, tokens.get(square, {})
            position.pieces.append(piece)
    if mode == "starter":
        turns.next_activation(Referee(position, None), Step(name="next_activation"))
    return position


class Skirmish(Play):
    """A table and, given a drawing, a match with Red to move."""

    def __init__(self, drawing=None, **more):
        super().__init__(SLUG)
        if drawing:
            self.put(position_of(drawing, **more))

    def put(self, position):
        players = {"red": Player(seat=RED, team=Team()), "green": Player(seat=GREEN, team=Team())}
        self.store.records[Match.kind] = {"m": Match(id="m", players=players, position=position).dump()}

    @property
    def match(self):
        return self.table.all(Match)[-1]

    @property
    def position(self):
        return self.match.position

    @property
    def question(self):
        return question(self.position)

    @property
    def asks(self):
        asked = self.question
        return asked and (asked.side, asked.step.name)

    def offered(self, verb, piece=None):
        """The squares, or else the pieces, of the options with that verb."""
        options = [o for o in self.question.options() if o.verb == verb and piece in (None, o.piece)]
        return {option.square or option.piece for option in options}

    def tokens(self, piece):
        return self.position.piece(piece).tokens

    def do(self, sender, command, /, dice=(), **fields):
        return self.send(sender, f"{SLUG}.{command}", dice, **fields)

    def hand(self, sender, command, /, dice=(), **fields):
        return self.do(sender, command, dice, **{"match": self.match.id, "at": self.match.at} | fields)

    def play(self, verb, piece="", square="", detail="", dice=(), by=None):
        sender = by or self.match.players[self.question.side].seat
        return self.hand(sender, "play", dice, verb=verb, piece=piece, square=square, detail=detail)

    def wait_out_the_turn(self):
        turn = self.position.turn
        while self.position.turn == turn and not self.position.result:
            self.play("wait", min(self.offered("wait")))

    def start(self, mode="starter", red="carollers", green="sleigh-riders", first=1):
        """Challenge and accept. Bonhommes stand on a4 to f4."""
        self.do(RED, "challenge", seat=GREEN, team=red, mode=mode)
        [challenge] = self.store.records[f"{SLUG}.challenge"]
        dice = [face for file in range(1, 7) for face in (2, file)]
        self.do(GREEN, "accept", [*dice, first], challenge=challenge, team=green)
        return self

    def assert_board(self, drawing):
        position = self.position
        drawn = dict.fromkeys(position.bonhommes, "*")
        for piece in position.standing():
            letter = LETTERS[piece.type]
            drawn[piece.square] = (letter.upper() if piece.side == "red" else letter) + drawn.get(
                piece.square, ""
            )
        assert drawn == cells(drawing), f"the board holds {drawn}"
