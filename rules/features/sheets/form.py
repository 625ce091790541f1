"""A sheet as a web form. The form does not know where it is saved: its container tells the browser."""

from dataclasses import dataclass, field
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules import paths
from rules.game import Game
from rules.model import Json
from rules.sheet import Sheet


@dataclass
class Shape:
    """What a field may hold, as far as drawing its input needs to know."""

    type: Any
    limits: Json = field(default_factory=dict)
    optional: bool = False

    @classmethod
    def of(cls, annotation: Any, metadata: Any = ()) -> "Shape":
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return cls.of(args[0], [*args[1:], *metadata])
        if origin in (Union, UnionType):
            shape = cls.of(next(arg for arg in args if arg is not type(None)), metadata)
            return cls(shape.type, shape.limits, optional=type(None) in args)
        rules = [rule for m in metadata for rule in (m.metadata if isinstance(m, FieldInfo) else [m])]
        found = [(name, getattr(rule, name, None)) for rule in rules for name in ("ge", "le", "max_length")]
        return cls(annotation, {name: limit for name, limit in found if limit is not None})

    @property
    def options(self) -> list[Any]:
        if get_origin(self.type) is list:
            return self.inside("").options
        return list(get_args(self.type)) if get_origin(self.type) is Literal else []

    def inside(self, step: str) -> "Shape":
        if get_origin(self.type) in (list, dict):
            return Shape.of(get_args(self.type)[-1])
        assert issubclass(self.type, BaseModel)
        info = self.type.model_fields[step]
        return Shape.of(info.annotation, info.metadata)


@dataclass
class SheetForm:
    game: Game
    sheet: Sheet
    switches: Any
    editable: bool = True
    overrules: bool = False  # may change the fields that are the GM's
    approved: list[str] = field(default_factory=list)

    @cached_property
    def data(self) -> Json:
        return self.sheet.dump()

    def value(self, steps: list[str]) -> Any:
        return paths.get(self.data, steps)

    def shape(self, steps: list[str]) -> Shape:
        shape = Shape(type(self.sheet))
        for step in steps:
            shape = shape.inside(step)
        return shape

    def may_edit(self, steps: list[str]) -> bool:
        return self.editable and (self.overrules or steps[0] not in self.sheet.gm_fields)

    def context(self) -> Json:
        """For `sheets/sheet.html`."""
        review = self.sheet.review(self.switches)
        return {
            **self.sheet.form(self.switches),
            "sheet_form": self,
            "sheet": self.sheet,
            "editable": self.editable,
            "form_template": f"games/{self.game.slug}/{self.sheet.kind}.html",
            "review": review,
            "flags": [problem for problem in review.problems if problem not in self.approved],
            "approved": [problem for problem in review.problems if problem in self.approved],
        }
