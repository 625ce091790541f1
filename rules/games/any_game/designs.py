"""A design as a sheet of its own: on a table's shelf, in a library, or in a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rules.games.any_game import formulas, ready_made
from rules.games.any_game.layouts import GAUGES, KINDS, Layout, Ordered, Section, SheetField
from rules.games.any_game.sheets import CustomCharacter, CustomFoe, Filled
from rules.model import Json
from rules.sheet import Review, Sheet
from rules.words import folded, listed, plural

OPTIONS = {
    "kinds": KINDS,
    "sides": {"both": "Characters and foes", "character": "Characters only", "foe": "Foes only"},
    "shown": {
        "sheet": "On the sheet only",
        "token": "On the token too",
        "public": "On the token, even if hidden",
    },
    "tones": {"bad": "Bad", "mixed": "Mixed", "good": "Good"},
}


class SheetDesign(Sheet, Layout):
    kind = "design"
    label = "design"
    keeper = "shelf"
    takes_turns = False
    starters = ready_made.DESIGNS

    def layout(self) -> Layout:
        return Layout.model_validate(
            self.model_dump(include=set(Layout.model_fields)) | {"name": self.shown_name}
        )

    def summary(self) -> str:
        rolls = sum(field.rolls for field in self.fields)
        return f"{plural(len(self.fields), 'field')}, {plural(rolls, 'roll')}"

    def pitch(self) -> str:
        return next((field.notation for field in self.fields if field.rolls), "")

    def review(self, switches: Any) -> Review:
        problems = [*self._name_problems(), *self._roll_problems().values()]
        floors = Counter(outcome.least for outcome in self.outcomes)
        problems += [f"Two outcomes start at {least}." for least, uses in floors.items() if uses > 1]
        return Review(problems=problems)

    def _name_problems(self) -> Iterator[str]:
        if any(not field.name.strip() for field in self.fields):
            yield "A field has no name yet."
        for side in (CustomCharacter.side, CustomFoe.side):
            named = [field for field in self.fields_of(side) if field.name.strip()]
            uses = Counter(folded(field.name) for field in named)
            if twice := next((field for field in named if uses[folded(field.name)] > 1), None):
                yield f"Two fields are called “{twice.label}”."
                return

    def _roll_problems(self) -> dict[str, str]:
        """By field id, or "" for the turn order."""
        layout, problems = self.layout(), {}
        for sheet in (CustomFoe(layout=layout), CustomCharacter(layout=layout)):
            rolls = [(f.id, f.label, f.notation) for f in sheet.fields if f.rolls or f.kind == "roll"]
            if self.initiative.strip():
                rolls.append(("", "The turn order", self.initiative))
            ratings = formulas.ratings_of(sheet)
            for id, label, notation in rolls:
                if fault := formulas.fault(notation, ratings, sheet.label):
                    problems[id] = f"{label}: {fault}"
        return problems

    def form(self, switches: Any) -> Json:
        layout, problems = self.layout(), self._roll_problems()
        samples: list[Filled] = [CustomCharacter(layout=layout)]
        if any(section.on != "both" for section in self.sections):
            samples.append(CustomFoe(layout=layout))
        groups = [
            {
                "of": section,
                "id": section.id if section else "",
                "moves": _moves("sections", section, self.sections) if section else [],
                "rows": [
                    {
                        "field": f,
                        "gist": _gist(f),
                        "moves": _moves("fields", f, fields),
                        "problem": problems.get(f.id, ""),
                    }
                    for f in fields
                ],
            }
            for section, fields in self.grouped()
        ]
        homes = {"": "No section"} | {s.id: s.name.strip() or "Unnamed section" for s in self.sections}
        spans = {outcome.id: span for span, outcome in self.ladder()}
        names = [f"@{field.label}" for field in self.fields if field.kind in formulas.USABLE]
        return {
            "groups": groups,
            "options": OPTIONS | {"sections": homes},
            "mentions": ", ".join(names),
            "initiative_problem": problems.get("", ""),
            "outcomes": [{"of": outcome, "span": spans[outcome.id]} for outcome in self.outcomes],
            "next_least": max((outcome.least + 1 for outcome in self.outcomes), default=0),
            "samples": [{"sheet": sample, **sample.form(switches)} for sample in samples],
            "copies": [
                {"ruleset": "any-game", "kind": kind.kind, "sheet": {"layout": layout.dump()}}
                for kind in (CustomCharacter, CustomFoe)
            ],
        }


def _gist(field: SheetField) -> str:
    """Its settings in a few words, for while they are folded away."""
    words = {
        f"starts at {field.start}": field.kind in ("number", "counter"),
        f"starts at d{field.die}": field.kind == "die",
        f"{field.size}, {'runs down' if field.empties else 'fills up'}": field.kind == "track",
        "on the token": field.kind in (*GAUGES, "tick") and field.shown != "sheet",
        f"rolls {field.notation}": field.rolls and field.kind != "roll",
    }
    return " · ".join(phrase for phrase, applies in words.items() if applies)


def _moves(path: str, item: Section | SheetField, among: Sequence[Ordered]) -> list[Json]:
    """The edits that swap it with the one before it and the one after it, where there is one."""
    edit = {"type": "sheet.edit", "path": f"{path}.{item.id}.position", "expected": item.position}
    before = [other.position - 1 for other in among if other.position < item.position]
    after = [other.position + 1 for other in among if other.position > item.position]
    return [
        {"way": "up", "edit": edit | {"value": before[-1]} if before else None},
        {"way": "down", "edit": edit | {"value": after[0]} if after else None},
    ]


def differences(old: Layout, new: Layout) -> list[str]:
    """What applying a design would do to its sheets, a sentence each."""
    before, after = ({field.id: field for field in layout.fields} for layout in (old, new))
    both = [(before[id], field) for id, field in after.items() if id in before]
    changes = {
        "Adds {}.": [field.label for id, field in after.items() if id not in before],
        "Renames {}.": [f"{was.label} to {now.label}" for was, now in both if was.label != now.label],
        "Turns {}.": [
            f"{now.label} into a {KINDS[now.kind].lower()} field" for was, now in both if was.kind != now.kind
        ],
        "Takes off {}. Each sheet keeps what was typed there.": [
            field.label for id, field in before.items() if id not in after
        ],
    }
    return [sentence.format(listed(names)) for sentence, names in changes.items() if names]
