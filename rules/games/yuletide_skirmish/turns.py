"""A match from set-up (S1) through its turns (S2, S6) to its end."""

from rules.games.yuletide_skirmish import activations as activations
from rules.games.yuletide_skirmish import bonhommes
from rules.games.yuletide_skirmish import giving as giving
from rules.games.yuletide_skirmish.pieces import LAST_TURN
from rules.games.yuletide_skirmish.position import Piece, Position, Result, Step, Trail
from rules.games.yuletide_skirmish.referee import Option, Question, Referee, task
from rules.games.yuletide_skirmish.squares import COLOURS, OTHER, PLACES, Colour, depth, seen_from

# Where Red likes each type, best first. Short paths go in front, with the Pawns in a huddle.
_FRONT = ["d2", "e2", "c2", "f2", "b2", "g2", "a2", "h2"]
_BACK = ["d1", "e1", "c1", "f1", "b1", "g1", "a1", "h1"]
_LIKED = {"rook": ["b2", "g2"], "knight": ["c1", "f1"], "bishop": ["e1", "d1"], "queen": ["d1", "e1", "b1"]}


def begin(referee: Referee) -> None:
    position = referee.position
    bonhommes.set_up(referee)
    [face] = referee.roll([6])
    position.first = "red" if face % 2 else "green"
    referee.say(f"A d6 shows {face} (odd for Red, even for Green): {position.first.title()} is first.")
    if position.starter:
        referee.then(Step(name="next_deployment", side=position.first))
    referee.proceed()


def deploy_as_suggested(referee: Referee, side: Colour) -> None:
    position = referee.position
    for piece in sorted(
        position.reserve(side), key=lambda piece: (piece.type not in _LIKED, piece.type != "king")
    ):
        liked = [
            seen_from(side, square) for square in _LIKED.get(piece.type, []) + _FRONT + _BACK + [*PLACES]
        ]
        at_home = sorted(liked, key=lambda square: depth(square, side) > (position.settings.zone_ranks or 2))
        piece.square = next(square for square in at_home if position.is_empty(square))
    referee.say(f"{side.title()} takes the suggested deployment.")


class Deploy(Question, name="deploy"):
    title = "Deployment"
    doing = "deploying"
    always_asks = begins_move = True

    def prompt(self) -> str:
        return "Put a piece on one of your two home ranks."

    def options(self) -> list[Option]:
        position = self.position
        free = [
            square for square in PLACES if position.in_zone(square, self.side) and position.is_empty(square)
        ]
        places = [
            Option("deploy", piece.id, square) for piece in position.reserve(self.side) for square in free
        ]
        return [*places, Option("suggest")]

    def label(self, option: Option) -> str:
        return "Take the suggested deployment" if option.verb == "suggest" else f"Deploy on {option.square}"

    def answer(self, referee: Referee, option: Option) -> None:
        if option.verb == "suggest":
            deploy_as_suggested(referee, self.side)
        else:
            piece = self.position.piece(option.piece)
            piece.square = option.square
            self.position.trail = Trail(end=option.square)
            referee.say(f"{piece} deploys on {piece.square}.")
        referee.then(Step(name="next_deployment", side=OTHER[self.side]))


def _first_with(pieces: list[Piece], side: Colour) -> Colour | None:
    """That side if it has one of these pieces, else the other if it has."""
    return next((s for s in (side, OTHER[side]) if any(piece.side == s for piece in pieces)), None)


@task
def next_deployment(referee: Referee, step: Step) -> None:
    side = _first_with([piece for side in COLOURS for piece in referee.position.reserve(side)], step.side)
    referee.then(Step(name="deploy", side=side) if side else Step(name="next_turn"))


@task
def next_activation(referee: Referee, step: Step) -> None:
    side = _first_with([piece for piece in referee.position.standing() if not piece.activated], step.side)
    referee.then(Step(name="activate", side=side) if side else Step(name="next_turn"))


@task
def next_turn(referee: Referee, step: Step) -> None:
    position = referee.position
    for piece in position.pieces:
        piece.activated, piece.borrowed, piece.borrowed_text = False, None, ""
    if position.turn >= LAST_TURN:
        _count_points(referee)
        return
    position.turn += 1
    leader = position.leader
    referee.say(
        f"Turn {position.turn} begins" + f", {leader.title()} first" * position.starter + ".", tone="turn"
    )
    if position.settings.cards_turn_up and position.cards_up < position.settings.joker_cards:
        position.cards_up += 1
        referee.say("A Joker card turns face up.")
    if position.starter:
        referee.then(Step(name="next_activation", side=leader))
    referee.then(Step(name="mumming", side=leader), Step(name="mumming", side=OTHER[leader]))


def _count_points(referee: Referee) -> None:
    position = referee.position
    low, high = sorted(map(position.score, COLOURS))
    if low == high:
        finish(referee, None, f"{high} points each after turn {LAST_TURN}")
    else:
        winner: Colour = max(COLOURS, key=position.score)
        finish(referee, winner, f"{high} points to {low} after turn {LAST_TURN}")


def _wiped_out(position: Position, side: Colour) -> bool:
    return all(piece.slain for piece in position.pieces if piece.side == side)


@task
def count_survivors(referee: Referee, step: Step) -> None:
    for side in COLOURS:
        if _wiped_out(referee.position, side):
            finish(referee, OTHER[side], f"{side.title()} has no pieces left")


def finish(referee: Referee, winner: Colour | None, why: str) -> None:
    position = referee.position
    position.result, position.active, position.attack = Result(winner=winner, why=why), "", None
    position.agenda.clear()
    referee.say(f"{winner.title()} wins: {why}." if winner else f"A draw: {why}.", tone="outcome")
