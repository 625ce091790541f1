"""Dossiers, for heroes and for villains (V1 to V3)."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from rules.dice import STEPS, StepDie, stepped
from rules.games.valiant import building, ready_made, terms
from rules.games.valiant.powers import Power
from rules.games.valiant.switches import Switches
from rules.games.valiant.terms import ConditionName, Level, Nature, Stat, Track
from rules.model import Id, Item, Json, Line, Model, Prose, Short
from rules.sheet import MAX_COUNT, Badge, Counter, Review, Sheet

if TYPE_CHECKING:
    from rules.figures import Figure
    from rules.games.valiant.table import Look

MAX_PIPS = 60
MAX_POWERS = 20
WEAPON_DICE = [4, 6, 8]

# Pips are kept as damage taken, so that a fresh sheet is whole however many it has.
PLAIN_CONDITIONS = ("Stunned", "Debilitated", "Defensive")

ARMOR = Counter("armor_damage", "Armor damage", damage=True, secret=True, listed=False)
HEALTH = Counter("health_damage", "Health damage", damage=True, secret=True, listed=False)
PLOT_POINTS = Counter("pp", "Plot Points", one="Plot Point", start=3, icon="star", purse=True)
EVENT_POINTS = Counter("ep", "Event Points", one="Event Point", icon="medal")


class Weapon(Item):
    name: Short = ""
    die: Annotated[StepDie, Field(le=8)] = 6

    @property
    def label(self) -> str:
        return self.name.strip() or "Unnamed weapon"


class Standing(Model):
    """How it defends against each nature of attack: `ask`, `stat`, or a power's id."""

    force: Literal["ask", "stat"] | Id = "ask"
    mind: Literal["ask", "stat"] | Id = "ask"


class Condition(Item):
    name: ConditionName
    note: Line = ""  # what a Maneuver or a Situational condition is
    since: int = 0  # `Turns.count` when it was applied

    @property
    def label(self) -> str:
        return self.note or self.name

    @property
    def effect(self) -> str:
        return terms.EFFECTS[self.name]


class Play(Model):
    conditions: Annotated[list[Condition], Field(max_length=30)] = []
    # What it has done in its latest narration.
    attacked: bool = False
    reconstituted: bool = False
    revived: bool = False
    recuperated: bool = False  # has been treated since the last scene


class Character(Sheet):
    card_template = "games/valiant/card.html"

    title: Short = ""
    affiliation: Short = ""
    level: Level = "Super"
    action_steps: Annotated[int, Field(ge=0, le=4, title="Action")] = 0  # above the level's Action die
    physical: StepDie = 10
    mental: StepDie = 8
    social: StepDie = 6
    luck: Annotated[int, Field(ge=1, le=12, title="Luck")] = 3
    armor: Annotated[int, Field(ge=0, le=MAX_PIPS, title="Full Armor")] = 10
    health: Annotated[int, Field(ge=1, le=MAX_PIPS, title="Full Health")] = 10
    powers: Annotated[list[Power], Field(max_length=MAX_POWERS)] = []
    weapons: Annotated[list[Weapon], Field(max_length=20)] = []
    standing: Standing = Standing()
    tags: Line = ""
    cues: Prose = ""
    dispositions: Prose = ""
    history: Prose = ""
    personality: Prose = ""
    play: Play = Play()

    @property
    def rank(self) -> terms.Rank:
        return terms.LEVELS[self.level]

    @property
    def action(self) -> int:
        return stepped(self.rank.action, self.action_steps)

    def stat(self, stat: Stat) -> int:
        return getattr(self, stat.lower())

    def power(self, id: str | None) -> Power | None:
        return next((power for power in self.powers if power.id == id), None)

    def left(self, track: Track) -> int:
        return max(0, getattr(self, track) - self.counters[f"{track}_damage"])

    def lost(self, track: Track) -> int:
        return getattr(self, track) - self.left(track)

    @property
    def knocked_out(self) -> bool:
        return not self.left("health")

    def state(self, switches: Switches) -> str:
        if self.knocked_out:
            return "Knocked Out"
        return "Staggered" if self.left("health") <= switches.staggered_at else ""

    def has(self, name: ConditionName) -> bool:
        return any(condition.name == name for condition in self.play.conditions)

    def die(self, sides: int) -> int:
        """The die that it really rolls."""
        return stepped(sides, -self.has("Debilitated"))

    @property
    def regeneration(self) -> int:
        return sum(power.regeneration for power in self.powers)

    def sits_out(self) -> bool:
        return self.knocked_out

    def misses_turns(self) -> bool:
        # Regeneration needs the turn to come round.
        return self.knocked_out and not self.regeneration

    def counter_line(self, counter: Counter, change: int) -> str:
        """The counters hold damage taken, but people think in pips left."""
        if not counter.damage:
            return ""
        track: Track = "armor" if counter is ARMOR else "health"
        moves = f"{'loses' if change > 0 else 'regains'} {abs(change)} {terms.TRACKS[track]}"
        return f"{self.shown_name} {moves}, now {self.left(track)} of {getattr(self, track)}"

    def summary(self) -> str:
        return " · ".join(filter(None, [self.level, self.title.strip()]))

    def badges(self) -> list[Badge]:
        return [Badge(c.label, "good" if c.name == "Defensive" else "bad") for c in self.play.conditions]

    def badges_under(self, switches: Switches) -> list[Badge]:
        state = self.state(switches)
        return [Badge(state, "bad")] * bool(state) + self.badges()

    def traits(self) -> dict[str, int | str]:
        dice = [("Action", self.action), *((stat, self.stat(stat)) for stat in terms.STATS)]
        numbers = {"Luck": self.luck, "Armor": self.armor, "Health": self.health}
        return {**{name: f"d{sides}" for name, sides in dice}, **numbers}

    def pips(self) -> list[Json]:
        return [
            {
                "key": track,
                "label": label,
                "left": self.left(track),
                "most": getattr(self, track),
                "pips": range(1, getattr(self, track) + 1),
            }
            for track, label in terms.TRACKS.items()
        ]

    def defences(self) -> dict[Nature, dict[str, str]]:
        """What `standing` may be set to."""
        powers = {power.id: power.label for power in self.powers}
        options: dict[Nature, dict[str, str]] = {}
        for nature, stat in terms.RESISTED_BY.items():
            options[nature] = {"ask": "Ask me each time", "stat": f"Always {stat}", **powers}
        return options

    def damage_die(self, switches: Switches, weapon: Weapon | None, power: Power | None) -> int:
        """V10. A weapon in hand deals the damage even when a power guides it."""
        if weapon or not power:
            sides: int = weapon.die if weapon else switches.bare_hands
        else:
            sides = power.die if power.weapon else stepped(power.die, -1)
        return sides if self.level == "Legend" else min(sides, 10)

    def explain(self, power: Power, switches: Switches) -> str:
        """What a power's settings come to."""
        own, stat = f"d{power.die}", f"{power.stat} d{self.stat(power.stat)}"
        rolls = {
            "replace": f"{own} in place of {stat}",
            "discard-lowest": f"the higher of {own} and {stat}",
            "keep-both": f"{own} + {stat}",
            "add": f"{stat} + {power.bonus}",
        }
        heals = f" Heals d{min(power.die, self.action)}." * power.reconstitution
        return f"Rolls {rolls[power.type]}. Deals d{self.damage_die(switches, None, power)}.{heals}"

    def form(self, switches: Switches) -> Json:
        above = STEPS[STEPS.index(self.rank.action) :]
        return {
            "levels": {name: f"{name} (d{rank.action})" for name, rank in terms.LEVELS.items()},
            "actions": {
                steps: f"d{stepped(above[0], steps)}" for steps in {*range(len(above)), self.action_steps}
            },
            "stats": [
                {"name": stat, "path": stat.lower(), "die": self.stat(stat), "about": about}
                for stat, about in terms.STATS.items()
            ],
            "powers": [(power, self.explain(power, switches)) for power in self.powers],
            "types": terms.POWER_TYPES,
            "natures": terms.NATURES,
            "weapon_dice": WEAPON_DICE,
            "standing": self.defences(),
            "tracks": self.pips(),
            "plain_conditions": PLAIN_CONDITIONS,
            "switches": switches,
        }

    def card(self, look: "Look", figure: "Figure[Any]") -> Json:
        return {
            "tracks": self.pips() if figure.open_to(look.viewer) else [],
            "awards": look.viewer.is_gm and figure.in_party,
            "conditions": self.play.conditions if look.viewer.is_gm else [],
            "could_be": [
                name for name in PLAIN_CONDITIONS if all(c.name != name for c in self.play.conditions)
            ],
        }


class Dossier(Character):
    kind = "dossier"
    label = "dossier"
    starters = ready_made.HEROES
    tracks = (PLOT_POINTS, EVENT_POINTS, ARMOR, HEALTH)
    gm_fields = ("counters", "play", "advances")

    advances: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0  # Event Points spent, which the budget grows by

    def explain(self, power: Power, switches: Switches) -> str:
        return f"{super().explain(power, switches)} Costs {building.power_price(power, switches)}."

    def review(self, switches: Switches) -> Review:
        return building.review(self, switches)

    def form(self, switches: Switches) -> Json:
        levels = {
            name: f"{name} (d{rank.action}, {rank.points} points)" for name, rank in terms.LEVELS.items()
        }
        return super().form(switches) | {"levels": levels, "bill": building.bill(self, switches)}


class Villain(Character):
    kind = "villain"
    label = "villain"
    starters = ready_made.VILLAINS
    keeper = "gm"
    tracks = (ARMOR, HEALTH)
