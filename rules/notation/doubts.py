"""Text that is not notation. As a label it must not swallow what could change the total or who sees it.

To refuse one more spelling, add a function to `CHECKS`. It raises a refusal that names the spelling, with
each roll that may have been meant. Rewrites that cannot be read themselves are dropped later.
"""

import re

from rules.notation.grammar import (
    ADVANTAGE,
    COMPARE,
    CONDITION,
    KEEP_IN_WORDS,
    LETTER,
    LOOSE,
    OPERAND,
    SHORT_ADVANTAGE,
    WITH_ADVANTAGE,
)
from rules.notation.source import Rewrite, Span
from rules.notation.tree import Dice, Node

DIE_AS_WORD = r"(?<![\w-])[0-9]*+d(?:[0-9]++|%|f)(?=$|[^\w-]|-[0-9]{1,3}\b|(?:k[hl]?|d[hl]|ro?)[0-9])"
PRIVATE = (
    r"^p(?=\s)|^\W?(?:gm|dm|hidden|hide|blind|whisper(?:ed)?|self|pm)\W?$"
    r"|(?<![^\s(\[])(?:--?(?:h|hidden|private|secret)|\/(?:w\s+gm|gmroll|gr)|(?:gm|dm)[\s-]?only)(?![\w-])"
    r"|(?<![^\s(\[])(?<!\ba\s)(?<!\bthe\s)(?:p|priv|(?:in\s)?(?:private|secret)(?:ly)?(?:\sroll)?"
    r"|(?:w|(?:whisper\s)?to|whisper)\s(?:the\s)?[gd]m|(?:hidden|blind|gm)\sroll)[)\]]?$"
)


def find(pattern: str, words: Span) -> Span | None:
    found = re.search(pattern, words.scanned, re.I | re.S)
    return words.between(words.start + found.start(), words.start + found.end()) if found else None


def _moved_up(found: Span, words: Span, modifier: str) -> str:
    """The roll with what was found taken out of the label, and `modifier` joined to the term before it."""
    left = words.whole[words.start : found.start] + words.whole[found.end : words.end]
    left = re.sub(r"[(\[]\s*+[)\]]", "", left).strip(" ,")
    if not re.match(LETTER, left) and not words.follows_space:
        return words.attached(modifier + left)
    return words.attached(f"{modifier} {left}".rstrip())


def _two_rolls(words: Span, node: Node) -> None:
    if found := find(rf"(?:[;&|\n{LOOSE}]|\/r(?:oll)?\b)(?=\s{{0,9}}{DIE_AS_WORD})", words):
        first, second = found.before.strip(" ,;&|"), found.after.strip()
        raise found.refusal("that is two rolls on a line, so send them one at a time", first, second)


def _repeats(words: Span, node: Node) -> None:
    found = find(rf"^[x#]?\s*+(?=[({{]?{DIE_AS_WORD})|^[x#](?=[0-9]*+d[0-9%f])", words)
    if found and not node.all_dice():
        times = words.between(0, len(words.whole[: found.end].rstrip()))
        why = "a line makes one roll, so send it once for each, or multiply it with *"
        raise times.refusal(why, found.after, f"{words.before.strip()} * ({found.after})")


def _unsigned_dice(words: Span, node: Node) -> None:
    if not (found := find(DIE_AS_WORD, words)):
        return
    rest = re.sub(
        rf"(?:\b(?:and|with)\s+)?({DIE_AS_WORD})", r"+ \1", words.typed, count=100, flags=re.I
    ).replace("(+ ", "+ (")
    rewrites = [words.attached(f" {rest}")]
    if found.start == words.start and re.fullmatch(r"d[1-3]", found.scanned, re.I):
        rewrites.append(found.attached(f"dl{found.scanned[1:]}"))
    added = "+".join(re.findall(DIE_AS_WORD, words.whole_scanned, re.I)[:6])
    why = f"these dice have no sign between them, as {added} has"
    raise found.refusal(why, *rewrites, words.as_comment())


def _private(words: Span, node: Node) -> None:
    if not words.secret and (found := find(PRIVATE, words)):
        hidden = Rewrite(_moved_up(found, words, found.typed[-1] if found.typed[-1] == ")" else ""), True)
        if re.fullmatch(r"[(\[].*[)\]]", words.typed) and found.start <= words.start + 1:
            hidden = Rewrite(words.attached(""), True)
        raise found.refusal("some bots take it to mean a private roll", hidden, words.as_comment())


def _exploding(words: Span, node: Node) -> None:
    if found := find(rf"^e(?:{CONDITION})?(?![\w'’.-])|^ie\b", words):
        on = found.scanned.lower().lstrip("ie")
        rewrites = [_moved_up(found, words, f"{each}{on}") for each in (["!", "!o"] if on else ["!"])]
        why = "some bots take e for exploding dice, and disagree on how often"
        raise found.refusal(why, *rewrites, words.as_comment())
    in_words = r"\b(?:explod(?:e|es|ing)|aces?(?=\son))(?:\s(?:on\s)?[0-9]++[s+]?|(?=\)?$))"
    if found := find(in_words, words):
        on = re.sub(r"\D", "", found.scanned)
        rewrite = _moved_up(found, words, f"!>={on}" if on else "!")
        raise found.refusal(
            "exploding dice are written with ! straight after them", rewrite, words.as_comment()
        )
    if found := find(r"^!", words):
        why = "! could make the dice explode, or start a label"
        raise found.refusal(why, found.attached("! "), found.attached(" # "))


def _times(words: Span, node: Node) -> None:
    if found := find(r"(?<![^\s(])x\s?[0-9]++\b", words):
        by = found.scanned[1:].strip()
        rewrites = [_moved_up(found, words, f" * {by}")]
        if isinstance(node, Dice) and found.start == words.start:
            rewrites.append(_moved_up(found, words, f"!{by}"))
        why = "tabletops take x to multiply, to explode or to repeat"
        raise found.refusal(why, *rewrites, words.as_comment())


def _critical(words: Span, node: Node) -> None:
    if found := find(rf"^c[sf]{CONDITION}", words):
        condition = found.scanned[2:] if not found.scanned[2].isdigit() else f"={found.scanned[2:]}"
        why = "some tabletops count those dice, and others only colour them"
        raise found.refusal(why, found.attached(condition), found.attached(""))


def _rerolling(words: Span, node: Node) -> None:
    low = r"(?:ones|[<=]*+[0-9]++(?:'?s)?)(?:\s(?:and|or|&)\s[0-9]s?)?"
    pattern = rf"\bre-?roll(?:ing)?\s*+(?:(?:all|any|on)\s)?{low}"
    if found := find(pattern, words):
        faces = re.findall(r"[<=]*+[0-9]+", found.scanned) or ["1"]
        rewrites = [_moved_up(found, words, "".join(how + face for face in faces)) for how in ("ro", "r")]
        why = "it could reroll once (ro), or until the die shows something else (r)"
        raise found.refusal(why, *rewrites, words.as_comment())


def _rounding(words: Span, node: Node) -> None:
    if "/" in words.before and (found := find(r"\bround(?:ed|ing)?\sup\b", words)):
        rewrite = f"ceil({words.before.strip()}) {_moved_up(found, words, '')[len(words.before.rstrip()) :]}"
        raise found.refusal("division rounds down, unless it stands in ceil( )", rewrite)


def _scaling(words: Span, node: Node) -> None:
    if found := find(r"^\(?(?:half|halved|doubled?)\)?$", words):
        scaled = f"({words.before.strip()}) {'/' if 'h' in found.scanned.lower() else '*'} 2{words.after}"
        raise found.refusal("it could change the total, or be a label", scaled, words.as_comment())


def _target_number(words: Span, node: Node) -> None:
    found = find(r"^(?:tn|target|diff(?:iculty)?|success(?:es)?(?:\son)?)[\s:]{0,2}[0-9]{1,2}\b\+?", words)
    if found and isinstance(node, Dice) and node.count > 1 and not node.success:
        target = int(re.sub(r"\D", "", found.scanned))
        if target <= node.high:
            why = "it could count the dice that reach it, or be a label"
            raise found.refusal(why, found.attached(f">={target}"), words.as_comment())


def _misplaced(words: Span, node: Node) -> None:
    """Notation of ours in the middle of a label."""
    phrases = [KEEP_IN_WORDS, rf"(?:{WITH_ADVANTAGE}|{SHORT_ADVANTAGE})(?![\w'’-])"]
    if re.search(r"d\s*20", words.before, re.I):
        phrases.append(rf"(?<!take\s)(?<!\ban\s)(?<!\bthe\s){ADVANTAGE}")
    modifier = rf"(?-i:(?:k|r[or]?|t|min|max)(?:{CONDITION})|[kd][hl][0-9]*+)(?!\w)"
    if found := find(
        rf"(?<![\w'’-])(?:{'|'.join(phrases)}|{modifier})|(?<![-=<>]){COMPARE}\s?[0-9]++", words
    ):
        rewrite = _moved_up(found, words, f" {found.typed}")
        raise found.refusal("it could change the roll, or be part of the label", rewrite, words.as_comment())
    if found := find(rf"(?<=[(\[\s])[-+*]\s?(?={OPERAND})[0-9d]++|(?<![\w-])[0-9]++\s?\+(?=\s?[0-9])", words):
        rewrite = _moved_up(found, words, f" {found.typed}")
        raise found.refusal("it could change the total, or be part of the label", rewrite, words.as_comment())


def _foreign(words: Span, node: Node) -> None:
    if found := find(r"^[bwhl][0-9]++\b", words):
        how = "kh" if found.scanned[0] in "bBhH" else "kl"
        why = "to keep the best dice write kh, and for the worst kl"
        raise found.refusal(why, found.attached(how + found.scanned[1:]), words.as_comment())
    if found := find(r"^(?!dc|ac|tn|vs)[a-z]{1,2}[<>=]*+[0-9]++\b|^(?:r[or]?|xo?)$", words):
        raise found.refusal("that modifier is not one of this table's", words.as_comment())
    if found := find(r"^\(?[0-9]++(?!\w)", words):
        why = "the number has no sign before it"
        raise found.refusal(why, found.attached(f" + {found.typed}"), words.as_comment())


CHECKS = [
    _two_rolls,
    _repeats,
    _unsigned_dice,
    _private,
    _exploding,
    _times,
    _critical,
    _rerolling,
    _rounding,
    _scaling,
    _target_number,
    _misplaced,
    _foreign,
]


def check_words(words: Span, node: Node) -> None:
    """`node` is the term that the words follow."""
    for check in CHECKS:
        check(words, node)


def check_tag(tag: Span) -> None:
    """Square brackets mark a label, unless all that they hold is notation."""
    inside = tag.between(tag.start + 1, tag.end - 1)
    if find(rf"^(?:{ADVANTAGE}|{KEEP_IN_WORDS}|[-+]\s?[0-9]++|[-+]?[0-9]*+d[0-9]++)$", inside):
        sign = " + " if find(r"^[0-9]*+d[0-9]", inside) else " "
        why = "it could change the total, or be a label"
        raise tag.refusal(why, tag.attached(sign + inside.typed), tag.as_comment())
    if not tag.secret and find(r"^(?:p|private|secret|gm only)$", inside):
        why = "it could ask for a private roll, or be a label"
        raise tag.refusal(why, Rewrite(tag.attached(""), True), tag.as_comment())


def check_sign_after(words: Span) -> None:
    """The formula goes on after these words. Refuse if its sign may as well belong to them."""
    rest = words.between(words.end, len(words.whole))
    if not (signed := find(r"^\s*+[-+]\s*+[0-9]++(?![0-9d])", rest)):
        return
    names_a_thing = find(r"\b(?:my|an?|the|his|her|their|your|our|its)$", words) and signed.after.strip()
    ends_in_number = find(r"(?<![\w#])[0-9]++$|\bvs\.?$", words)
    hyphen = signed.scanned.startswith("-") and (
        not find(rf"{LETTER}{{3}}$|[)\]]$", words)
        or len(signed.scanned) > 2
        or re.match(r"\s+\w", signed.after)
    )
    if names_a_thing or ends_in_number or hyphen:
        added = f"{words.before}[{words.typed}] {rest.typed.strip()}"
        found = signed.between(signed.end - len(signed.typed.lstrip()), signed.end)
        raise found.refusal("it could change the total, or be part of the label", added, words.as_comment())


def refuse_stray(stray: Span, node: Node) -> None:
    """What is neither notation nor, for want of a space or by its first sign, a label."""
    if not node.all_dice() and (found := find(r"^[dw](?![\w({\[])|^[wkt](?=[0-9])", stray)):
        sides = "" if found.after[:1].isdigit() else "6"
        why = "dice are written with d and their sides, as in 2d6"
        raise found.refusal(why, found.replaced(f"d{sides}"))
    if found := find(rf"^[.{LOOSE}][0-9]++", stray):
        raise found.refusal("a roll takes whole numbers only, so for a half write / 2")
    if found := find(r"^d[({\[]", stray):
        raise found.refusal("a die's sides must be a plain number")
    if found := find(r"^[%^]", stray):
        raise found.refusal("a roll can add, subtract, multiply and divide, but has no powers or remainders")
    if stray.typed.startswith(")") or stray.typed.startswith("}"):
        raise stray.between(stray.start, stray.start + 1).refusal("that bracket was never opened")
    check_words(stray, node)
    as_label = stray.attached(f" # {stray.typed.lstrip(',.:;! ')}")
    raise stray.refusal("it is not notation that this table knows", as_label)
