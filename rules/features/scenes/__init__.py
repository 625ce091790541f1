"""Nights and scenes."""

from rules.features.scenes.clock import (
    Marked,
    end_night,
    end_scene,
    ensure_night,
    ensure_scene,
    let_offers_lapse,
)

__all__ = ["Marked", "end_night", "end_scene", "ensure_night", "ensure_scene", "let_offers_lapse"]
