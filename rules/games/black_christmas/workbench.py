"""The ElfTech workbench (B24, B25)."""

from typing import Annotated

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.errors import Illegal, Unknown
from rules.figures import Figure
from rules.games.black_christmas.lineup import half
from rules.games.black_christmas.sheets import Being, Character, Gadget
from rules.games.black_christmas.table import Table
from rules.model import Id
from rules.repeats import NamesState
from rules.words import dice


def cannot_tinker(sheet: Being) -> str:
    if isinstance(sheet, Character) and sheet.is_a("Human") and not sheet.bought.get("ETech"):
        return "A Human can tinker only with ElfTech that was bought with EP."
    return "" if sheet.rating("ETech") else "Tinkering takes ElfTech."


def check_edit(before: Being, after: Being) -> None:
    """Once play has begun, the sheet is no way round tinkering. Dice not yet rolled may go back."""
    now, fixed = {gadget.id: gadget for gadget in after.gadgets}, before.play.fixed_dice
    for old in before.gadgets if before.play.in_the_field else ():
        new, least = now.get(old.id), old.dice if fixed is None else min(old.dice, fixed.get(old.id, 0))
        if least and (new is None or new.dice < least or new.attribute != old.attribute):
            raise Illegal("In the middle of a game, that is tinkering. Use the workbench.")


def _gadget(maker: Figure[Being], id: str) -> Gadget:
    for gadget in maker.sheet.gadgets:
        if gadget.id == id:
            return gadget
    raise Unknown(f"{maker.name} has no such gadget.", "gadget")


def _called(gadget: Gadget) -> str:
    return gadget.name or "a gadget"


class HandGadget(Command, name="black-christmas.hand_gadget", who=PLAYERS):
    """Hand one of `figure`'s gadgets to another figure, or back. Its maker or its holder may."""

    figure: Id
    gadget: Id
    to: Id

    def run(self, table: Table) -> None:
        maker = table.known(self.figure, Being)
        holders = {gadget.id: gadget.holder for gadget in maker.sheet.gadgets}
        holder = table.find(Figure, holders.get(self.gadget)) or maker
        table.mine(maker.id if maker.seat == table.sender.id else holder.id)
        gadget, taker = _gadget(maker, self.gadget), table.known(self.to, Being)
        if taker is holder or taker.place != "table":
            raise Illegal(f"{taker.name} cannot be handed that now.", "to")
        gadget.holder = None if taker is maker else taker.id
        line = f"{holder.name} hands {_called(gadget)} ({gadget.attribute} {gadget.dice}) to {taker.name}."
        table.log(line, maker.audience)


class Tinker(NamesState, name="black-christmas.tinker", who=PLAYERS):
    """Give gadgets new `shares` of the dice, moving at most half; then the gadget `lose` loses one.

    `seen` is how many dice have been lost.
    """

    figure: Id
    shares: Annotated[dict[Id, Annotated[int, Field(ge=0, le=40)]], Field(max_length=30)]
    lose: Id

    def state(self, table: Table) -> int:
        return table.mine(self.figure, Being).sheet.play.lost_dice

    def run(self, table: Table) -> None:
        maker = table.mine(self.figure, Being)
        if reason := cannot_tinker(maker.sheet):
            raise Illegal(reason)
        self._check_moves(maker)
        for id, count in self.shares.items():
            _gadget(maker, id).dice = count
        loser = _gadget(maker, self.lose)
        if not loser.dice:
            raise Illegal(
                f"The die must be lost from a gadget that has one; {_called(loser)} would not.", "lose"
            )
        loser.dice -= 1
        maker.sheet.play.lost_dice += 1
        maker.sheet.fix_gadget_dice()
        now = ", ".join(f"{_called(g)} {g.attribute} {g.dice}" for g in maker.sheet.gadgets if g.dice)
        table.log(
            f"{maker.name} tinkers and loses a die. Now: {now or 'nothing works'}.", maker.sheet_audience
        )

    def _check_moves(self, maker: Figure[Being]) -> None:
        total = sum(gadget.dice for gadget in maker.sheet.gadgets)
        changes = [count - _gadget(maker, id).dice for id, count in self.shares.items()]
        moved = sum(change for change in changes if change > 0)
        if sum(changes):
            raise Illegal(
                f"The gadgets hold {dice(total)}, and this shares out {total + sum(changes)}.", "shares"
            )
        if not 0 < moved <= half(total):
            raise Illegal(f"Tinkering moves from 1 to {half(total)} of these dice, not {moved}.", "shares")


class RestoreDice(NamesState, name="black-christmas.restore", who=GM):
    """Give back gadget dice lost to tinkering: that many, or all. The player shares them out again.

    `seen` is how many dice have been lost.
    """

    figure: Id
    count: Annotated[int, Field(ge=1, le=999)] | None = None

    def state(self, table: Table) -> int:
        return table.figure(self.figure, Being).sheet.play.lost_dice

    def run(self, table: Table) -> None:
        maker = table.figure(self.figure, Being)
        play = maker.sheet.play
        if not play.lost_dice:
            raise Illegal(f"{maker.name} has lost no gadget dice.")
        restored = min(self.count or play.lost_dice, play.lost_dice)
        play.lost_dice -= restored
        table.log(f"{maker.name} gets back {dice(restored)} for gadgets.", maker.sheet_audience)
