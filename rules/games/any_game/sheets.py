"""Characters and foes: a layout, and what was filled in on it."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.figures import Figure
from rules.games.any_game import ready_made
from rules.games.any_game.entries import MAX_ENTRIES, Entry
from rules.games.any_game.layouts import GAUGES, Layout, SheetField, Side
from rules.model import Json
from rules.panels import AnyLook
from rules.sheet import MAX_COUNT, Badge, Counter, Sheet
from rules.words import clipped, signed

MOST_BOXES = 12  # a longer track is drawn as a bar


@dataclass(frozen=True)
class Gauge:
    """A counter or a track as it reads. What is stored for a track that empties is how much is lost."""

    id: str
    label: str
    value: int
    size: int | None
    empties: bool

    def __str__(self) -> str:
        return f"{self.value}/{self.size}" if self.size else str(self.value)

    @property
    def spent(self) -> bool:
        return self.value == (0 if self.empties else self.size)

    @property
    def boxes(self) -> list[Json]:
        """A tap on a box fills up to it, and on the last full one empties it."""
        numbers = range(1, self.size + 1) if self.size and self.size <= MOST_BOXES else ()
        return [
            {"number": n, "full": n <= self.value, "to": n - 1 if n == self.value else n} for n in numbers
        ]

    def stored(self, value: int) -> int:
        """What its counter holds when it reads that, or as near as it goes."""
        if not self.size:
            return max(0, value)
        value = max(0, min(self.size, value))
        return self.size - value if self.empties else value


@dataclass(frozen=True)
class Button:
    """A roll that a sheet offers. Its key is its field's id, and for a list's item a dot and that item's."""

    key: str
    label: str
    notation: str
    judged: bool
    main: bool = False  # a field that is nothing but a roll


class OwnCounters:
    """`Sheet.tracks`, where each sheet has those of its layout and the class has none."""

    def __get__(self, sheet: "Filled | None", kind: type) -> tuple[Counter, ...]:
        return tuple(_counter(f) for f in sheet.fields if f.kind in GAUGES) if sheet else ()


def _counter(field: SheetField) -> Counter:
    empties = field.kind == "track" and field.empties
    return Counter(
        field.id,
        f"{field.label} lost" if empties else field.label,
        start=max(0, field.start) if field.kind == "counter" else 0,
        secret=field.shown != "public",
        damage=empties and field.shown != "sheet",
        listed=False,
    )


class Filled(Sheet):
    side: ClassVar[Side]
    tracks: ClassVar[Any] = OwnCounters()
    gm_fields = ("counters", "layout")
    card_template = "games/any-game/card.html"

    counters: dict[str, Annotated[int, Field(ge=0, le=MAX_COUNT)]] = {}
    layout: Layout = Layout()
    entries: Annotated[list[Entry], Field(max_length=MAX_ENTRIES)] = []

    @model_validator(mode="after")
    def _fill_entries(self) -> Self:
        entries = self.by_field()
        for field in self.fields:
            if field.id not in entries and field.kind != "roll":
                self.entries.append(entries.setdefault(field.id, Entry(id=field.id)))
            if field.id in entries:
                entries[field.id].begin(field)
        if len(self.entries) > MAX_ENTRIES:
            raise ValueError(f"it can hold {MAX_ENTRIES} fields, with those kept from earlier designs")
        return self

    @property
    def fields(self) -> list[SheetField]:
        return self.layout.fields_of(self.side)

    def by_field(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    def gauges(self) -> dict[str, Gauge]:
        entries, gauges = self.by_field(), {}
        for field in self.fields:
            if field.kind in GAUGES:
                size = entries[field.id].size if field.kind == "track" else None
                count, empties = self.counters[field.id], bool(size and field.empties)
                count = min(count, size or count)
                value = size - count if size and empties else count
                gauges[field.id] = Gauge(field.id, field.label, value, size, empties)
        return gauges

    def buttons(self) -> list[Button]:
        entries, found = self.by_field(), []
        for field in self.fields:
            if field.rolls:
                found.append(
                    Button(field.id, field.label, field.notation, field.judged, field.kind == "roll")
                )
            elif field.kind == "list":
                for item in entries[field.id].items:
                    if item.notation.strip():
                        label = item.name.strip() or field.label
                        found.append(Button(f"{field.id}.{item.id}", label, item.notation, field.judged))
        return found

    def ratings(self) -> dict[str, int | str]:
        """By field id, what a roll can use: a number, or a die such as "d8"."""
        entries = self.by_field()
        found: dict[str, int | str] = {id: gauge.value for id, gauge in self.gauges().items()}
        for field in self.fields:
            if field.kind == "number":
                found[field.id] = entries[field.id].number or 0
            elif field.kind == "die":
                found[field.id] = f"d{entries[field.id].die}"
            elif field.kind == "tick":
                found[field.id] = int(entries[field.id].tick)
        return found

    def traits(self) -> dict[str, int | str]:
        ratings = self.ratings()
        return {field.label: ratings[field.id] for field in self.fields if field.kind in ("number", "die")}

    def summary(self) -> str:
        return self.layout.name.strip() or self.label

    def pitch(self) -> str:
        entries = self.by_field()
        return next((clipped(entries[f.id].text, 120) for f in self.fields if f.kind == "text"), "")

    def badges(self) -> list[Badge]:
        entries, gauges = self.by_field(), self.gauges()
        shown = [(field, field.shown != "public") for field in self.fields if field.shown != "sheet"]
        return [
            *(Badge(f"{f.label} {gauges[f.id]}", "plain", secret) for f, secret in shown if f.id in gauges),
            *(
                Badge(f.label, "bad", secret)
                for f, secret in shown
                if f.kind == "tick" and entries[f.id].tick
            ),
        ]

    def sits_out(self) -> bool:
        entries, gauges = self.by_field(), self.gauges()
        fatal = [field for field in self.fields if field.knocks_out]
        spent = any(gauges[field.id].spent for field in fatal if field.kind == "track")
        return spent or any(entries[field.id].tick for field in fatal if field.kind == "tick")

    def counter_line(self, counter: Counter, change: int) -> str:
        gauge = self.gauges()[counter.key]
        now = f"{gauge.value} of {gauge.size}" if gauge.size else gauge.value
        return f"{self.shown_name}: {signed(-change if gauge.empties else change)} {gauge.label}, now {now}"

    def card(self, look: AnyLook, figure: Figure[Any]) -> Json:
        is_open, entries, gauges = figure.open_to(look.viewer), self.by_field(), self.gauges()
        shown = [f for f in self.fields if f.shown == "public" or (is_open and f.shown == "token")]
        ticks = [f for f in shown if f.kind == "tick"]
        return {
            "gauges": [gauges[field.id] for field in shown if field.id in gauges],
            "ticks": [_toggle(field, entries[field.id].tick) for field in ticks],
        }

    def form(self, switches: Any) -> Json:
        entries, gauges = self.by_field(), self.gauges()

        def row(field: SheetField) -> Json:
            entry = entries.get(field.id)
            is_long = field.kind == "notes" or bool(entry and "\n" in entry.text)
            return {
                "field": field,
                "entry": entry,
                "gauge": gauges.get(field.id),
                "lines": [
                    {"item": item, "key": f"{field.id}.{item.id}", "label": item.name.strip() or field.label}
                    for item in (entry.items if entry else ())
                ],
                "widget": "prose" if is_long else "text",
            }

        fields = {field.id: field for field in self.fields}
        kept = [(entry, entry.unshown(fields.get(entry.id))) for entry in self.entries]
        return {
            "sections": [
                {"of": section, "rows": [row(field) for field in inside]}
                for section, inside in self.layout.grouped(self.side)
                if inside
            ],
            "kept": [
                {"entry": entry, "held": held, "dropped": entry.id not in fields}
                for entry, held in kept
                if held
            ],
            "ladder": self.layout.ladder(),
            "first_layouts": [] if self.layout.fields else self._first_layouts(),
        }

    def _first_layouts(self) -> list[Json]:
        """The edits that give a sheet in the library one of our designs."""
        edit = {"type": "sheet.edit", "path": "layout", "expected": self.layout.dump()}
        return [edit | {"value": layout} for layout in ready_made.DESIGNS.values()]


def _toggle(field: SheetField, ticked: bool) -> Json:
    edit = {"path": f"entries.{field.id}.tick", "value": not ticked, "expected": ticked}
    return {"label": field.label, "ticked": ticked, "edit": edit}


class CustomCharacter(Filled):
    kind = side = "character"
    label = "character"
    starters = ready_made.CHARACTERS


class CustomFoe(Filled):
    kind = side = "foe"
    label = "foe"
    keeper = "gm"
    starters = ready_made.FOES
