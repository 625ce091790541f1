"""The grammar, and the spellings of its tokens. Letter case is ignored."""

import re
from functools import cache

from lark import Lark

LETTER = r"[^\W\d_]"
WORD_END = r"(?![\w'’])"
FATE = rf"f(?:\.2)?(?=(?:[kd][hl]|k|r[or]?|min|max|t|s[ad]?)?(?!{LETTER}))"
DIE = rf"(?:[0-9]++\s*+)?d\s*+(?:[0-9]++|%|{FATE})"
COMPARE = r"(?:>=|<=|=>|=<|==|[<>=≥≤])"
CONDITION = rf"(?:{COMPARE}\s*+-?)?[0-9]++"
# So that `4d6 kh3` keeps three, while `d20 khan` and `2d20kh 2nd try` have labels.
COUNT_OR_END = rf"(?:\s*+[0-9]++(?!st|nd|rd|th)|(?!{LETTER}|[<>=]))"
CONDITION_OR_END = rf"(?:{CONDITION}|(?!{LETTER}))"

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
HOW_MANY = rf"(?:[0-9]++|{'|'.join(NUMBER_WORDS)})"
WHICH = r"(?:highest|high|best|top|higher|lowest|low|worst|bottom|lower)"
KEEP_IN_WORDS = (
    rf"(?:(?:keep|drop)(?:ing|ping)?\s*+(?:the\s++)?"
    rf"(?:{WHICH}\s*+{HOW_MANY}|{HOW_MANY}\s++{WHICH}|{WHICH}|[0-9]++"
    rf"|{HOW_MANY}(?!\s++(?!di(?:ce|e)\b){LETTER}))"
    rf"|take\s++(?:the\s++)?(?:high|low)e(?:st|r)(?:\s++{HOW_MANY})?"
    rf"|(?:best|worst|highest|lowest)\s++{HOW_MANY})(?:\s++di(?:ce|e))?{WORD_END}"
)
SHORT_ADVANTAGE = r"(?:adv|dis|disadv?)\.?"
WITH_ADVANTAGE = rf"(?:with\s|at\s|w\/)\s*+(?:(?:dis)?advantage|{SHORT_ADVANTAGE})"
ADVANTAGE = rf"(?:{WITH_ADVANTAGE}|(?:dis)?advantage|{SHORT_ADVANTAGE}){WORD_END}(?!\s++of\b|-{LETTER})"

OPERAND = (
    rf"(?:[-+]\s*+)?(?:[({{]\s*+-?){{0,10}}"
    rf"(?:(?:[0-9]++\s*+)?d(?:[0-9]++(?![a-z]{{4}})|%|{FATE})|[0-9]++(?!\w))"
)
# Where a label of bare words stops, because the formula goes on.
FORMULA_RESUMES = "|".join(
    [
        rf"(?<!\s)\s++(?:[-+*\/—]|plus\s|minus\s|times\s)\s*+{OPERAND}",
        rf"\+\s*+{OPERAND}",
        rf"(?<={LETTER}|[)\]])[-*\/]\s*+{OPERAND}(?![\w-]{{8}})",
        rf"(?<!\s)\s++(?:{WITH_ADVANTAGE}|{SHORT_ADVANTAGE}|{KEEP_IN_WORDS})\s*+(?:$|[-+#)])",
    ]
)
ASIDE = r"\([^()]*+\)|\{[^{}]*+\}|\[[^\[\]]*+\]"
# `as_scanned` writes this for a comma or a closing bracket that belongs to no brackets.
LOOSE = "\x1a"
COMMENT_IN_WORDS = r"(?<=\s)(?:#(?![0-9])|\/\/).*"
WORDS = (
    rf"(?<=[\s\]])(?![-+*\/^<>=%!.{LOOSE}])"
    rf"(?:(?!{FORMULA_RESUMES})(?:{COMMENT_IN_WORDS}|{ASIDE}|[^,)}}]))++"
)

GRAMMAR = rf"""
start: sum (COMMENT | BANG_COMMENT)?
sum: product (SIGN product)*
product: factor ((TIMES | OVER) factor)*
factor: SIGN? (DICE | NUMBER | brackets | counted_dice | function) _suffix*
brackets: OPEN sum (_COMMA sum)* CLOSE
counted_dice: brackets SIDES
function: FUNCTION brackets

_suffix: _modifier | _phrase | _label | STRAY
_modifier: KEEP | REROLL | EXPLODE | BOUND | SUCCESS | FAILURE | SORT
_phrase: ADVANTAGE | KEEP_IN_WORDS
_label: TAG | WORDS

DICE.3: /{DIE}/
NUMBER.2: /[0-9]++/
SIDES.4: /(?<=\))d(?:[0-9]++|%|f)/
FUNCTION.2: /(?:floor|ceil|round|min|max)(?=\()/
OPEN.2: /[({{]/
CLOSE.2: /[)}}]/
_COMMA.2: ","
SIGN.2: /[-+]|—(?=\s*+{OPERAND})|(?:plus|minus)(?=\s++{OPERAND})/
TIMES.2: /\*|(?<=\s)(?:x|times)(?=\s++{OPERAND})|(?:(?<=\))|(?<=\)\s))x(?=\s*+{OPERAND})/
OVER.2: /\/\/(?=\s*+[0-9]++\s*+(?:$|[-+*\/)#]))|\/(?![\/*])|divided\s++by(?=\s++{OPERAND})/

KEEP.3: /(?:k[hl]?|d[hl]){COUNT_OR_END}|(?<![\s\]])d[0-9]++/
REROLL.3: /(?:ro|rr|ir|r){CONDITION}|(?<!\s)r[or]?(?!{LETTER})/
EXPLODE.3: /!!?+(?:po?|o)?{CONDITION_OR_END}|!!?+(?=[kdrmstf][a-z]{{0,2}}(?![a-z]))|ie{CONDITION}/
    | /(?<=[0-9%])xo?(?:(?={COMPARE}){CONDITION}|(?!\s*+[0-9(]|{LETTER}))/
BOUND.3: /(?:min?|max?)[0-9]++|(?:min|max)(?:imum)?\s++[0-9]++(?=\s*+(?:$|[-+#]))/
SUCCESS.3: /{COMPARE}\s*+-?[0-9]++|t[0-9]++/
FAILURE.3: /f{CONDITION}/
SORT.2: /(?<![\s\]])s[ad]?(?!{LETTER})/

ADVANTAGE.4: /{ADVANTAGE}|\({ADVANTAGE}\)/
KEEP_IN_WORDS.4: /(?:{LOOSE}\s*+)?{KEEP_IN_WORDS}|\({KEEP_IN_WORDS}\)/

TAG.2: /\[[^\[\]]*+\]/
COMMENT.1: /(?:#|\/\/|\/\*|\\).*/
BANG_COMMENT.5: /(?<=\s)!\s++(?!(?:k[hl]?|d[hl]){COUNT_OR_END})(?={LETTER}).*/
WORDS.-1: /{WORDS}/
STRAY.-2: /.+/

SPACE.1: /\s++/
%ignore SPACE
"""

UUID = re.compile(r"(?<!\w)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
LOOK_ALIKES = FULL_WIDTH | {
    ord(written): ord(meant)
    for all_written, meant in [
        ("−–‐‑‒➖", "-"),
        ("×✕✖⋅∗", "*"),
        ("÷∕➗", "/"),
        ("➕", "+"),
        ("ſİı\u212a", "é"),  # ignoring case, a pattern would take these for s, i and k
        ("\u200b\u2060\ufeff", " "),
    ]
    for written in all_written
}


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", g_regex_flags=re.I | re.S, propagate_positions=True)


def as_scanned(text: str) -> str:
    """The text as the grammar wants it. Its length is the same, so labels can be cut from the original."""
    text = text.translate(LOOK_ALIKES)
    # A bot may label its roll with an id, parts of which look like dice and signs.
    text = UUID.sub("u" * 36, text)
    # Other tabletops put a roll inside a sentence in double square brackets.
    chars = list(re.sub(r"^\[\[([^\[\]]*+)\]\]", r"  \1  ", text))
    commas: list[list[int]] = [[]]  # of each bracket that is still open
    for at, char in enumerate(chars):
        if char in "({":
            commas.append([])
        elif char == ",":
            commas[-1].append(at)
        elif char in ")}" and len(commas) > 1:
            commas.pop()
        elif char in ")}":
            chars[at] = LOOSE
    for unclosed in commas:
        for at in unclosed:
            chars[at] = LOOSE
    return "".join(chars)
