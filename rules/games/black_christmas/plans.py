"""What each kind of roll puts on the two sides (B6 to B17), before wounds and Fun dice."""

from typing import Annotated, Literal

from pydantic import Field

from rules import counters
from rules.errors import Illegal, Malformed
from rules.games.black_christmas.attributes import Attribute
from rules.games.black_christmas.lineup import half
from rules.games.black_christmas.pools import Part, Traits, Usable, part, size
from rules.games.black_christmas.sheets import FunDice, Rating
from rules.games.black_christmas.table import Table
from rules.model import Id, Line, Model
from rules.words import dice, listed

Sides = tuple[list[Part], list[Part]]
Extra = Annotated[int, Field(ge=-20, le=20)]


def unresisted(table: Table, asked: int = 0) -> list[Part]:
    return part("difficulty", max(asked, counters.value(table, None, "difficulty")))


class Plan(Model):
    """What a player says before the dice are picked up."""

    actor: Id
    target: Id | None = None
    difficulty: Annotated[int, Field(ge=0, le=2, description="With no target; the GM's own if higher.")] = 0
    stunt: Annotated[str, Field(max_length=1000, description="If given, the roll waits for the GM.")] = ""
    aloud: Annotated[bool, Field(description="The stunt was told aloud. It waits for the GM too.")] = False
    fun: Annotated[FunDice, Field(title="Fun dice", description="Banked Fun dice to spend.")] = 0
    helps: Annotated[list[Line], Field(max_length=30, description="Hobbies and Professions that apply.")] = []
    against_demon: Annotated[bool, Field(description="An Angel faces a traditional demon.")] = False
    extra: Annotated[
        Extra, Field(title="Extra dice", description="GM only: dice added to or taken from the actor.")
    ] = 0
    extra_against: Annotated[Extra, Field(description="GM only: the same for the other side.")] = 0
    secret: Annotated[bool, Field(description="GM only: roll behind the screen.")] = False

    @property
    def told(self) -> str:
        """What the cards show of its stunt, if it has one."""
        return self.stunt or ("A stunt, told aloud" if self.aloud else "")

    def deed(self, actor: str, target: str | None) -> str:
        raise NotImplementedError

    def check(self, actor: Traits) -> None:
        """Refuse what this actor cannot attempt."""

    def own(self, actor: Traits) -> list[Part]:
        raise NotImplementedError

    def resisting(self, target: Traits) -> list[Part]:
        raise NotImplementedError

    def sides(self, actor: Traits, target: Traits | None, evades: bool) -> Sides:
        return self.own(actor), self.resisting(target) if target else unresisted(actor.table, self.difficulty)

    def foregone(self, actor: Traits, target: Traits | None) -> str:
        """What happens with no roll at all, if anything does."""
        return ""


class TraitPlan(Plan):
    move: Literal["traits"] = "traits"
    traits: Annotated[list[Attribute], Field(max_length=2)] = []
    against: Annotated[list[Attribute], Field(max_length=2)] = []

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} tries something against {target}" if target else f"{actor} tries something"

    def check(self, actor: Traits) -> None:
        if not self.traits:
            raise Malformed("Pick one attribute to roll, or two.", "traits")
        if len({*self.traits}) < len(self.traits) or len({*self.against}) < len(self.against):
            raise Malformed("An attribute counts only once in a pool.", "traits")
        if self.target and not self.against:
            raise Malformed("Pick what the other side resists with.", "against")

    def own(self, actor: Traits) -> list[Part]:
        return actor.rolled(*self.traits)

    def resisting(self, target: Traits) -> list[Part]:
        return target.rolled(*self.against)


class AttackPlan(Plan):
    move: Literal["attack"] = "attack"
    target: Id
    ranged: bool = False
    weapon: Annotated[Id | None, Field(description="Gear whose dice join the damage; sets `ranged`.")] = None
    fun_damage: Annotated[FunDice, Field(description="Banked Fun dice for the damage, if it hits.")] = 0
    chase: Annotated[bool, Field(description="Add MOV if the target evades.")] = True

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} attacks {target}"

    def check(self, actor: Traits) -> None:
        weapons = [gear.id for gear in actor.figure.sheet.gear if gear.use in ("hand to hand", "ranged")]
        if self.weapon and self.weapon not in weapons:
            raise Illegal(f"{actor.figure.name} has no such weapon.", "weapon")

    def sides(self, actor: Traits, target: Traits | None, evades: bool) -> Sides:
        assert target
        flight = target.of("MOV") * evades
        return actor.of("DEX", "OFF") + actor.of("MOV") * bool(flight and self.chase), target.of(
            "DEX", "DEF"
        ) + flight

    def damage(self, actor: Traits) -> list[Part]:
        weapon = next((gear for gear in actor.figure.sheet.gear if gear.id == self.weapon), None)
        ranged = weapon.use == "ranged" if weapon else self.ranged
        force = actor.of("OFF") if ranged else actor.of("PHY", "OFF")
        return force + (part(weapon.name or "weapon", weapon.dice) if weapon else [])


def soaking(target: Traits) -> list[Part]:
    return target.of("PHY", "DEF") + target.gear("armour")


def _is_found(hider: Traits, seeker: Traits) -> str:
    unskilled = not hider.of("HIDE") and bool(seeker.of("SEN"))
    return f"{seeker.figure.name} finds {hider.figure.name} without a roll." * unskilled


class HidePlan(Plan):
    move: Literal["hide"] = "hide"

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} hides from {target}" if target else f"{actor} hides"

    def own(self, actor: Traits) -> list[Part]:
        return actor.hiding()

    def resisting(self, target: Traits) -> list[Part]:
        return target.spotting()

    def foregone(self, actor: Traits, target: Traits | None) -> str:
        return _is_found(actor, target) if target else ""


class SpotPlan(Plan):
    move: Literal["spot"] = "spot"

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} looks for {target}" if target else f"{actor} looks around"

    def own(self, actor: Traits) -> list[Part]:
        return actor.spotting()

    def resisting(self, target: Traits) -> list[Part]:
        return target.hiding()

    def foregone(self, actor: Traits, target: Traits | None) -> str:
        return _is_found(target, actor) if target else ""


class IllusionPlan(Plan):
    move: Literal["illusion"] = "illusion"
    against: Literal["SEN", "WIL"] = "SEN"

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} casts an illusion on {target}" if target else f"{actor} casts an illusion"

    def check(self, actor: Traits) -> None:
        if not actor.of("ILL"):
            raise Illegal(f"{actor.figure.name} has no Illusion.")

    def own(self, actor: Traits) -> list[Part]:
        return actor.of("ILL")

    def resisting(self, target: Traits) -> list[Part]:
        return target.rolled(self.against)


class RacePlan(Plan):
    move: Literal["race"] = "race"

    def deed(self, actor: str, target: str | None) -> str:
        return f"{actor} races {target or 'to get there'}"

    def own(self, actor: Traits) -> list[Part]:
        return actor.best("MOV", "DEX")

    def resisting(self, target: Traits) -> list[Part]:
        return target.best("MOV", "DEX")


class MakePlan(Plan):
    move: Literal["make"] = "make"
    target: None = None
    make: Annotated[Line, Field(description="The id of the Make.")]
    shares: dict[Attribute, Rating] = {}

    def deed(self, actor: str, target: str | None) -> str:
        made = listed(f"{name} {count}" for name, count in self.shares.items() if count)
        return f"{actor} makes {made}"

    def material(self, actor: Traits) -> Usable | None:
        return next((k for k in actor.knacks() if k.id == self.make and k.attribute == "MAK"), None)

    def check(self, actor: Traits) -> None:
        material, shared = self.material(actor), sum(self.shares.values())
        if material is None:
            raise Illegal(f"{actor.figure.name} has no such Make.", "make")
        most = half(material.rating)
        if not 1 <= shared <= most:
            raise Illegal(f"{material.name} {material.rating} can share out up to {dice(most)}.", "shares")

    def sides(self, actor: Traits, target: Traits | None, evades: bool) -> Sides:
        material = self.material(actor)
        own = part(f"MAK {material.name}", material.rating) if material else []
        return own, part("dice to make", sum(self.shares.values()))


AnyPlan = Annotated[
    TraitPlan | AttackPlan | HidePlan | SpotPlan | IllusionPlan | RacePlan | MakePlan,
    Field(discriminator="move"),
]


def helping(plan: Plan, actor: Traits, target: Traits | None) -> list[Part]:
    """B15: the Hobbies and Professions that apply, and an Angel's die against demons."""
    parts = [found for k in actor.knacks() if k.id in plan.helps for found in part(k.name, k.bonus)]
    return parts + smiting(actor, target, plan.against_demon)


def smiting(angel: Traits, foe: Traits | None, declared: bool = False) -> list[Part]:
    demonic = declared or bool(foe and foe.figure.sheet.is_a("Demon"))
    return part("against demons", angel.figure.sheet.is_a("Angel") and demonic)


def has_luck(actor: Traits) -> bool:
    return size(actor.of("LUK") + actor.wounds()) > 0
