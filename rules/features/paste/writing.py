"""Helpers for the games' plain-text writers."""

from collections.abc import Iterable

from rules.model import Json
from rules.vocabulary import Quote


def labelled(quote: Quote, **texts: str) -> list[str]:
    return [f"{label.title()}: {quote(text)}" for label, text in texts.items() if text]


def paragraphs(quote: Quote, **texts: str) -> list[str]:
    return [f"\n{label.title()}:\n{quote(text)}" for label, text in texts.items() if text]


def section(heading: str, lines: Iterable[str]) -> list[str]:
    listed = list(lines)
    return ["", heading.upper(), *listed] if listed else []


def described(line: str, quote: Quote, description: str) -> str:
    return f"{line}: {quote(description)}" if description else line


def with_ids(items: list[Json], prefix: str) -> list[Json]:
    return [{"id": f"{prefix}{number}", **item} for number, item in enumerate(items, 1)]
