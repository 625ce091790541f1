"""Refusals are in a player's words: no validator's text reaches a person."""

import re
from typing import get_args

import pytest
from pydantic import ValidationError
from pydantic_core.core_schema import ErrorType

from rules import edits, validation
from rules.commands import COMMANDS
from rules.engine.registry import find_game, games
from rules.errors import Malformed
from rules.model import Model, parse, read_json

WRONG = [
    None,
    True,
    -(10**6),
    10**6,
    0.5,
    "",
    "a b!",
    "x" * 30_000,
    "9" * 5000,
    [],
    [[]],
    ["?"] * 3000,
    {"?": 1},
]
VALIDATORS_WORDS = re.compile(
    r"should|validation|Input|Field required|Extra inputs|\bvalid\b|instance|Value error|dictionary|integer"
    r"|\bstring\b|boolean|literal|constrained|function-|pattern|\w\.\d+\.\w|\w_\w|\[key\]|\{\w+\}",
)


def refusal(model, data):
    with pytest.raises(Malformed) as refused:
        parse(model, data)
    return refused.value.message, refused.value.field


def sheet(game, kind):
    return find_game(game).sheet_type(kind)


def test_a_field_is_named_by_its_label_and_the_apis_field_by_its_path():
    dossier, crew = sheet("valiant", "dossier"), sheet("firefly", "crew")
    assert refusal(dossier, {"luck": 13}) == ("Luck must be at most 12.", "luck")
    assert refusal(dossier, {"luck": None}) == ("Luck must be a whole number.", "luck")
    assert refusal(dossier, {"name": "x" * 61}) == ("The name can be at most 60 characters long.", "name")
    assert refusal(dossier, {"hat": 1}) == ("This has nothing called “hat”.", "hat")
    highlights = ["Fly", "Fix", "Fight", "Move"]
    held = [{"id": "a"}, {"id": "b"}, {"id": "c", "name": "Canyon Runner", "highlights": highlights}]
    assert refusal(crew, {"distinctions": held}) == (
        "The highlights of “Canyon Runner” can hold at most 3, and that is 4.",
        "distinctions.2.highlights",
    )
    assert refusal(crew, {"distinctions": [{"id": "a"}, {}]}) == (
        "The id of number 2 in Distinctions must be given.",
        "distinctions.1.id",
    )
    assert refusal(crew, {"skills": {"Fly": 7}}) == ("Fly must be 4, 6, 8, 10 or 12.", "skills.Fly")


def test_an_edit_of_a_sheet_is_refused_in_the_same_words():
    blank = sheet("black-christmas", "character")()
    with pytest.raises(Malformed, match=r"^The rating of PHY must be at least 0\.$"):
        edits.set_field(blank, "attributes.PHY.rating", -1, blank.rating("PHY"))


def spoiled(data):
    """Each way to put one wrong value into it. Of a list's members, the first will do."""
    yield from WRONG
    if isinstance(data, dict):
        for key, value in data.items():
            yield from (data | {key: wrong} for wrong in spoiled(value))
    elif isinstance(data, list) and data:
        yield from ([wrong, *data[1:]] for wrong in spoiled(data[0]))


def messages(model, samples):
    """For every error in every sample, and not only the first."""
    for data in samples:
        try:
            model.model_validate(data)
        except ValidationError as failure:
            yield from (validation.explain(model, data, error) for error in failure.errors()[:20])


def check(found):
    found = set(found)
    assert len(found) > 100
    assert [text for text in found if VALIDATORS_WORDS.search(text) or "cannot be that" in text] == []
    assert [text for text in found if len(text) > 500 or text[0].islower() or text[-1] != "."] == []


def test_no_validators_wording_gets_through_for_any_field_of_any_command():
    games()
    check(
        text
        for command in COMMANDS.values()
        for text in messages(command, ({name: wrong} for name in command.model_fields for wrong in WRONG))
    )


def test_no_validators_wording_gets_through_for_any_field_of_any_sheet():
    kinds = [kind for game in games().values() for kind in game.sheets]
    samples = [(kind, next(iter(kind.ready_made().values()), kind()).dump()) for kind in kinds]
    check(text for kind, data in samples for text in messages(kind, spoiled(data)))


@pytest.mark.parametrize("kind", [kind for kind in get_args(ErrorType) if kind != "value_error"])
def test_every_type_of_error_that_pydantic_knows_has_words_of_ours(kind):
    class Hat(Model):
        size: int

    names = ["gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "expected", "expected_tags"]
    error = {"type": kind, "loc": ("size",), "msg": "Input should be", "ctx": dict.fromkeys(names, 2)}
    text = validation.explain(Hat, {"size": 1}, error)
    assert "size" in text and not VALIDATORS_WORDS.search(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": }', "line 1, column 7"),
        (b'{"a": "\xff"}', "not UTF-8"),
        ('{"a": %s}' % ("9" * 5000), "too long"),
    ],
)
def test_what_is_not_json_is_refused_in_our_words(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_json(text)
