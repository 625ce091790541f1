"""The open board's two shared decks. Cards are drawn at random, so there is no order to hide."""

from typing import Literal

Deck = Literal["cards", "arcana"]

_RANKS = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
_SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
_ARCANA = (
    "The Fool, The Magician, The High Priestess, The Empress, The Emperor, The Hierophant, The Lovers, "
    "The Chariot, Strength, The Hermit, Wheel of Fortune, Justice, The Hanged Man, Death, Temperance, "
    "The Devil, The Tower, The Star, The Moon, The Sun, Judgement, The World"
)

DECKS: dict[Deck, list[str]] = {
    "cards": [f"{rank} of {suit}" for suit in _SUITS for rank in _RANKS],
    "arcana": [f"{name} ({number})" for number, name in enumerate(_ARCANA.split(", "))],
}
NAMES: dict[Deck, str] = {"cards": "playing cards", "arcana": "Major Arcana"}


def left(deck: Deck, drawn: list[str]) -> list[str]:
    return [card for card in DECKS[deck] if card not in drawn]
