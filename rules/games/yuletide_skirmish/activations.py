"""An Activation: how it starts and ends in both modes, and its Move, Attack or wait (S3)."""

from rules.games.yuletide_skirmish import abilities, attacks, odds, paths, wassail
from rules.games.yuletide_skirmish.pieces import STARTER, Rule
from rules.games.yuletide_skirmish.position import Attack, Piece, Position, Step, Trail
from rules.games.yuletide_skirmish.referee import Option, Question, Referee, task
from rules.games.yuletide_skirmish.squares import OTHER


def step_for(name: str, piece: Piece, square: str = "") -> Step:
    return Step(name=name, side=piece.side, piece=piece.id, square=square)


def start(referee: Referee, piece: Piece) -> None:
    """Start an Activation or, for a piece that has had one this turn, a Reactivation."""
    position, again = referee.position, piece.activated
    position.active, piece.activated = piece.id, True
    if piece.square in position.bonhommes:
        wassail.gain(referee, piece, "disadvantage", "from the Bonhomme")
    if not again:
        referee.then(step_for("role_reversal", piece), step_for("opening_rules", piece))


def _use(referee: Referee, piece: Piece, *rules: Rule) -> None:
    referee.then(
        *(step_for(rule, piece) for rule in rules for _ in range(referee.position.applies(piece, rule)))
    )


@task
def opening_rules(referee: Referee, step: Step) -> None:
    _use(referee, referee.position.piece(step.piece), "prank", "decree")


@task
def end_activation(referee: Referee, step: Step) -> None:
    position = referee.position
    if position.active and (piece := position.piece(position.active)).square:
        wassail.shed(referee, piece)
    position.active = ""


@task
def encore(referee: Referee, step: Step) -> None:
    piece = referee.position.piece(step.piece)
    referee.say(f"{piece} Reactivates.")
    referee.then(Step(name="act", side=piece.side, piece=piece.id, count=1), Step(name="end_activation"))
    start(referee, piece)


@task
def move(referee: Referee, step: Step) -> None:
    piece = referee.position.piece(step.piece)
    referee.say(f"{piece} moves from {piece.square} to {step.square}.")
    referee.position.trail = Trail(start=piece.square, end=step.square)
    piece.square = step.square
    _use(referee, piece, "rally")


@task
def attack(referee: Referee, step: Step) -> None:
    target = referee.position.occupants().get(step.square)
    attacks.declare(
        referee, Attack(attacker=step.piece, defender=target.id if target else "", square=step.square)
    )


@task
def wait(referee: Referee, step: Step) -> None:
    piece = referee.position.piece(step.piece)
    referee.position.trail = Trail(start=piece.square, end=piece.square)
    referee.say(f"{piece.placed} waits.")


def actions(position: Position, piece: Piece) -> list[Option]:
    occupants, options = position.occupants(), []
    for square in paths.reach(piece, {*occupants, *position.bonhommes}):
        other, snowy = occupants.get(square), square in position.bonhommes
        if other is None and (not snowy or piece.has("sharing")):
            options.append(Option("move", piece.id, square))
        if other.side != piece.side if other else snowy:
            options.append(Option("attack", piece.id, square))
    return [*options, Option("wait", piece.id)]


class Act(Question, name="act"):
    """The action of a piece whose Re/Activation has started. The step's `count` is 1 in a Reactivation."""

    title = "Your move"
    doing = "moving"
    always_asks = True

    def prompt(self) -> str:
        piece = self.position.piece(self.step.piece)
        again = "Reactivates, and " if self.step.count else ""
        return f"{piece.placed} {again}may Move, Attack or wait."

    def options(self) -> list[Option]:
        return actions(self.position, self.position.piece(self.step.piece))

    def label(self, option: Option) -> str:
        if option.verb == "attack":
            target = self.position.occupants().get(option.square)
            return f"Attack {target.placed}" if target else self._bonhomme_label(option)
        labels = {"move": f"Move to {option.square}", "wait": "Wait here", "activate": "Role Reversal first"}
        return labels[option.verb]

    def _bonhomme_label(self, option: Option) -> str:
        seen = paths.in_sight(self.position, self.position.piece(option.piece), option.square)
        then = (
            f"throw it at {' or '.join(enemy.placed for enemy in seen)}" if seen else "nobody to throw it at"
        )
        return f"Attack the Bonhomme on {option.square} ({then})"

    def chance(self, option: Option) -> float | None:
        if option.verb != "attack":
            return None
        if target := self.position.occupants().get(option.square):
            return odds.forecast(self.position, self.position.piece(option.piece), target)
        return max(self._throws(option).values(), default=None)

    def pelts(self, option: Option) -> str:
        throws = self._throws(option)
        return max(throws, key=throws.__getitem__, default="")

    def _throws(self, option: Option) -> dict[str, float]:
        """If the option Attacks a Bonhomme: the chance that its throw slays, by the enemy's square."""
        if option.verb != "attack" or option.square in self.position.occupants():
            return {}
        piece = self.position.piece(option.piece)
        seen = paths.in_sight(self.position, piece, option.square)
        return {enemy.square: odds.throw_forecast(self.position, piece, enemy) for enemy in seen}

    def why_not(self, option: Option) -> str:
        piece = next((piece for piece in self.position.standing() if piece.id == option.piece), None)
        if piece is None or option.verb not in ("move", "attack", "wait"):
            return super().why_not(option)
        if piece.side != self.side:
            return f"It is {self.side.title()}'s move, and {piece.placed} is not {self.side.title()}'s."
        if self.step.piece not in ("", piece.id):
            return f"{self.position.piece(self.step.piece).placed} must finish its Activation first."
        if piece.activated and not self.step.piece:
            return f"{piece.placed} has already Activated this turn."
        return self._why_not_there(piece, option) if option.square else super().why_not(option)

    def _why_not_there(self, piece: Piece, option: Option) -> str:
        square, other = option.square, self.position.occupants().get(option.square)
        if square not in paths.reach(piece, ()):
            return f"{piece.placed} cannot reach {square}: its path is {STARTER[piece.type].path}."
        if square not in paths.reach(piece, paths.blockers(self.position)):
            return f"The path from {piece.square} to {square} is blocked."
        if option.verb == "attack":
            return f"There is no enemy or Bonhomme on {square} to Attack."
        if other or not paths.may_stand(self.position, piece, square):
            return f"{other or 'A Bonhomme'} is standing on {square}."
        return super().why_not(option)

    def answer(self, referee: Referee, option: Option) -> None:
        referee.then(step_for(option.verb, self.position.piece(option.piece), option.square))


class Activate(Act, name="activate"):
    """A piece and its action are named together; what happens as it Activates still happens first."""

    begins_move = True

    def prompt(self) -> str:
        return "Pick a piece that has not yet Activated."

    def options(self) -> list[Option]:
        ready = [piece for piece in self.position.standing(self.side) if not piece.activated]
        # A borrowed rule can open new squares, so a Joker may start without naming its action.
        jokers = [Option("activate", piece.id) for piece in ready if abilities.roles(self.position, piece)]
        return [option for piece in ready for option in actions(self.position, piece)] + jokers

    def answer(self, referee: Referee, option: Option) -> None:
        piece = self.position.piece(option.piece)
        action = step_for("act" if option.verb == "activate" else option.verb, piece, option.square)
        referee.then(action, Step(name="end_activation"), Step(name="next_activation", side=OTHER[self.side]))
        start(referee, piece)
