"""Plain text as Discord shows it to the letter, in messages that it takes."""

import re
import textwrap
from collections.abc import Iterable

MAX_MESSAGE = 2000
MAX_PIECE = MAX_MESSAGE // 3  # escaping makes a character three long at most

MARKUP = re.compile(
    r"""[\\*_~`|<>\[\]\#@]
    | :(?!\ )  # emoji and links
    | (?<=\w)/(?=\w)  # invitations, which need no https:
    | ^[-+] | (?<=\d)\.(?=\ )  # lists""",
    re.VERBOSE,
)


def escaped(line: str) -> str:
    # The zero-width space is for previews, which drop the backslash.
    return MARKUP.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def pieces(text: str) -> list[str]:
    """Its lines, escaped. A long one is first broken between words, so that no escape is cut in two."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [
        escaped(piece) for line in lines for piece in textwrap.wrap(line, MAX_PIECE, break_on_hyphens=False)
    ]


def fits(message: str) -> bool:
    """Counted as JavaScript does, where an emoji is two."""
    return len(message.encode("utf-16-le")) // 2 <= MAX_MESSAGE


def messages(lines: Iterable[str]) -> list[str]:
    packed: list[str] = []
    for line in lines:
        if packed and fits(longer := f"{packed[-1]}\n{line}"):
            packed[-1] = longer
        else:
            packed.append(line)
    return packed
