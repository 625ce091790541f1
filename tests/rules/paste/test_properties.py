"""Every sheet survives JSON, those that can be pasted survive text, and no text breaks the reader."""

import json
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from rules.dice import STEPS
from rules.engine.registry import games
from rules.errors import Malformed, TooLarge
from rules.features.paste.encodings import decode
from rules.features.paste.reading import MAX_CHARACTERS, read, write
from rules.features.sheets import sheet_file
from rules.features.sheets.form import Shape
from rules.model import check_storable, read_json

KINDS = [(game, kind) for game in games().values() for kind in game.sheets]
PASTED = [(game, kind) for game, kind in KINDS if game.vocabulary and kind in game.vocabulary.kinds]
READERS = [game for game in games().values() if game.vocabulary]
QUICK = settings(max_examples=12, suppress_health_check=list(HealthCheck))

PIECES = [
    *[
        "Fight",
        "Fly",
        "Hull",
        "PHY",
        "MOV",
        "ETech",
        "Hobby",
        "Luck",
        "Action",
        "Armor",
        "Elf",
        "Grinch",
        "Icon",
        "Role",
        "weapon",
        "d8",
        "d7",
        "2",
        "12",
        "-1",
        "of",
        "the",
    ],
    *[
        "Name:",
        "Notes:",
        "Skills",
        "Distinctions",
        "Assets",
        "Specialties",
        "Gadgets",
        "Gear",
        "Powers",
        "Weapons",
        "Trigger:",
        "Level:",
    ],
    *" \t\n\n\n|,;:()[]{}<>*=-_.\"'«»\\&●İſ٣\u2028\U00020001",
    *["[b]", "<tr>", "</td>", "{|", "|-", "&amp;", "\n- ", "\n  ", "Keep Both", "Highlighted skills: ", "Ã©"],
]
CHARACTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0")


def texts(most):
    awkward = st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join)
    return st.one_of(st.just("Plain words"), awkward, st.text(CHARACTERS, max_size=12)).map(
        lambda t: t[:most]
    )


def values(shape: Shape, name: str = "") -> Any:
    """JSON for a field, from its annotation."""
    origin, limits = get_origin(shape.type), shape.limits
    if shape.optional:
        return st.none() | values(Shape(shape.type, limits), name)
    if origin is Literal:
        return st.sampled_from([v for v in shape.options if not isinstance(v, int) or fits(v, limits)])
    if origin is list:
        items = st.lists(values(shape.inside("")), max_size=min(3, limits.get("max_length", 3)))
        return items.map(with_ids)
    if origin is dict:
        return st.dictionaries(
            values(Shape.of(get_args(shape.type)[0])), values(shape.inside("")), max_size=6
        )
    if shape.type is bool:
        return st.booleans()
    if shape.type is int:
        return st.integers(limits.get("ge", 0), limits.get("le", 9))
    if shape.type is str:
        return texts(limits["max_length"]) if "max_length" in limits and name != "dice" else st.just("2d6")
    assert issubclass(shape.type, BaseModel)
    names = [name for name in shape.type.model_fields if name not in ("version", "counters")]
    return st.fixed_dictionaries({name: values(shape.inside(name), name) for name in names})


def fits(number, limits):
    return number in STEPS and limits.get("ge", 0) <= number <= limits.get("le", 99)


def with_ids(items):
    return [item | {"id": f"i{n}"} if isinstance(item, dict) else item for n, item in enumerate(items)]


def sheets(kind):
    counters = st.fixed_dictionaries({counter.key: st.integers(0, 9) for counter in kind.tracks})
    return st.builds(lambda data, counts: kind(**data, counters=counts), values(Shape(kind)), counters)


def words_and_dice(data):
    """What text must carry: names, descriptions and ratings, wherever on the sheet they are."""
    if isinstance(data, list):
        return sorted(map(str, map(words_and_dice, data)))
    if not isinstance(data, dict):
        return data
    only_in_json = "id play counters stance standing bought trained acts advances holder in_use skills"
    only_in_json += " action_steps bonus cost cost_on effect effect_on lasts highlights"
    left_out = only_in_json.split() + ["die"] * ("when" in data)
    return {name: words_and_dice(value) for name, value in data.items() if name not in left_out}


def label(pair):
    return getattr(pair, "kind", getattr(pair, "slug", None))


@pytest.mark.parametrize(("game", "kind"), KINDS, ids=label)
@QUICK
@given(data=st.data())
def test_through_json_and_back(game, kind, data):
    sheet = data.draw(sheets(kind))
    text = json.dumps(sheet_file.SheetFile.of(game, sheet).dump(), ensure_ascii=False)
    assert sheet_file.load(read_json(text.encode())) == (game, sheet)


@pytest.mark.parametrize(("game", "kind"), PASTED, ids=label)
@QUICK
@given(data=st.data())
def test_through_text_and_back(game, kind, data):
    sheet = data.draw(sheets(kind))
    told = kind if kind.kind in ("major", "villain") else None  # these look just like a player's
    back = read(game.vocabulary, write(game.vocabulary, sheet), told)
    assert type(back.sheet) is kind
    assert (back.sheet.traits(), back.unread) == (sheet.traits(), [])
    assert words_and_dice(back.sheet.dump()) == words_and_dice(sheet.dump())


@pytest.mark.parametrize("name", ["\x80", "Ã©", "Ã", "Zoë \x9d"], ids=ascii)
def test_a_name_that_only_looks_garbled_survives_being_written_out(name):
    game, kind = PASTED[0]
    assert read(game.vocabulary, write(game.vocabulary, kind(name=name))).sheet.name == name


@pytest.mark.parametrize(("game", "kind"), PASTED, ids=label)
def test_ordinary_sheets_are_written_with_no_quoting(game, kind):
    for sheet in kind.ready_made().values():
        assert "«" not in write(game.vocabulary, sheet)


@pytest.mark.parametrize("game", READERS, ids=label)
@settings(max_examples=150)
@given(pieces=st.lists(st.sampled_from(PIECES) | CHARACTERS, max_size=60), gap=st.sampled_from([" ", ""]))
def test_any_text_gives_a_sheet_that_can_be_stored(game, pieces, gap):
    reading = read(game.vocabulary, gap.join(pieces))
    check_storable([reading.sheet.dump(), reading.problems, reading.unread, reading.remarks])
    assert type(reading.sheet) in game.vocabulary.kinds


@given(st.binary(max_size=40))
def test_any_file_is_text_or_is_refused(data):
    with suppress(Malformed):
        check_storable(decode(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    text = "Pépin’s – Elf\r\nPHY 2"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["x" * (MAX_CHARACTERS + 1), "x\n" * 2001, "x " * 6001], ids=len)
def test_too_much_text_is_refused(text):
    with pytest.raises(TooLarge, match="at most"):
        read(READERS[0].vocabulary, text)


def test_what_does_not_fit_is_named():
    weapons = ", ".join(f"Knife{'x' * n} d4" for n in range(21))
    reading = read(games()["valiant"].vocabulary, f"Name: {'a' * 60}bc\nLuck 3\nWeapons: {weapons}")
    assert (reading.sheet.name, len(reading.sheet.weapons)) == ("a" * 60, 20)
    assert "“bc”" in " ".join(reading.remarks) and f"“Knife{'x' * 20}”" in " ".join(reading.remarks)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "reads up to 1"),
        ({"sheet": {"version": 9}}, "format 9"),
        ({"format": "other"}, "format"),
        ({"ruleset": "chess"}, "no such game"),
        ({"kind": "wizard"}, "no sheet of that kind"),
        ({"sheet": {"weapons": [{"id": "a"}, {"id": "a"}]}}, "the id 'a'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, cause):
    with pytest.raises(Malformed, match=cause):
        sheet_file.load({"ruleset": "valiant", "kind": "dossier"} | change)
