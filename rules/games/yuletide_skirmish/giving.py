"""Season of Giving (Y6): first where the piece goes, then which tokens pay for it."""

from rules.games.yuletide_skirmish.attacks import briefly, gifts_of, spending, take, token_of, under_way
from rules.games.yuletide_skirmish.pieces import GIFTS
from rules.games.yuletide_skirmish.position import Position, Step
from rules.games.yuletide_skirmish.referee import DECLINE, Option, Question, Referee
from rules.games.yuletide_skirmish.squares import ADJACENT, Colour
from rules.words import plural


def purse(position: Position, side: Colour) -> int:
    return sum(piece.count(gift) for piece in position.standing(side) for gift in GIFTS)


class Giving(Question, name="giving"):
    title = "Season of Giving"
    doing = "deciding whether to save the piece with a gift"

    @property
    def price(self) -> int:
        return self.position.sides[self.side].tracker

    def prompt(self) -> str:
        piece, price = self.position.piece(self.step.piece), plural(self.price, "token")
        return f"{piece.placed} would be slain. To save it, pick a lit square and give the attacker {price}."

    def options(self) -> list[Option]:
        if purse(self.position, self.side) < self.price:
            return []
        near = ADJACENT[self.position.piece(self.step.piece).square]
        return [
            *(Option("flee", square=square) for square in near if self.position.is_empty(square)),
            DECLINE,
        ]

    def label(self, option: Option) -> str:
        return "Let it be slain" if option == DECLINE else f"Give, and go to {option.square}"

    def answer(self, referee: Referee, option: Option) -> None:
        if option == DECLINE:
            return
        piece, price = self.position.piece(self.step.piece), self.price
        piece.square = option.square
        under_way(self.position).slays = False
        self.position.sides[self.side].tracker += 1
        referee.say(
            f"Season of Giving: {piece} slips away to {piece.square}. The next gift costs {price + 1}.",
            tone="outcome",
        )
        referee.then(Step(name="gift", side=self.side, count=price))


class Gift(Question, name="gift"):
    """The step's `count` is how many tokens are still owed."""

    title = "Season of Giving"
    doing = "picking what to give"

    def prompt(self) -> str:
        return f"Pick what to give: {plural(self.step.count, 'token')} to go."

    def options(self) -> list[Option]:
        options = gifts_of(self.position.standing(self.side))
        takes_all = purse(self.position, self.side) == self.step.count
        return options[:1] if takes_all else options

    def label(self, option: Option) -> str:
        return f"Give {briefly(self.position, option)}"

    def answer(self, referee: Referee, option: Option) -> None:
        attacker = self.position.piece(under_way(self.position).attacker)
        referee.say(f"{attacker} is given {spending(self.position, option)}.")
        take(self.position, option)
        attacker.change(token_of(option), 1)
        if self.step.count > 1:
            referee.then(Step(name="gift", side=self.side, count=self.step.count - 1))
