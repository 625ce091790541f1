"""The panels that every game's table has."""

from campaigns import removed_sheets
from campaigns.panels import figures, flow, maps, pages, settings
from rules.commands import PLAYERS
from rules.panels import Panel

FOLDER = "campaigns/panels"

SHARED = (
    *maps.PANELS,
    *pages.PANELS,
    removed_sheets.PANEL,
    Panel("clock", f"{FOLDER}/clock.html", flow.clock, "top", ("clock", "house-rules"), order=10),
    Panel("waiting", f"{FOLDER}/waiting.html", flow.waiting, "top", ("*",), seats=flow.waited_for, order=20),
    Panel(
        "party",
        f"{FOLDER}/party.html",
        figures.party,
        "party",
        ("figure", "seat", "turns", "house-rules"),
        order=20,
    ),
    Panel("bank", f"{FOLDER}/bank.html", figures.bank, "party", ("bank",), order=60),
    Panel("seats", f"{FOLDER}/seats.html", flow.seats, "party", ("seat",), order=80),
    Panel("turns", f"{FOLDER}/turns.html", flow.turns, "stage", ("turns", "figure.link"), order=10),
    Panel("rolls", f"{FOLDER}/rolls.html", flow.open_rolls, "stage", ("*",), seats=flow.choosing, order=20),
    Panel("latest", f"{FOLDER}/latest.html", lambda look: {}, "stage", order=25),
    Panel(
        "scene", f"{FOLDER}/scene.html", figures.scene, "stage", ("figure", "turns", "house-rules"), order=60
    ),
    Panel(
        "pools",
        f"{FOLDER}/saved_pools.html",
        settings.saved_pools,
        "pools",
        ("saved-pools",),
        seats=settings.savers,
    ),
    Panel(
        "comforts",
        f"{FOLDER}/comforts.html",
        settings.saved_pools,
        "menu",
        ("saved-pools",),
        "Sound and shortcuts",
        order=95,
    ),
    Panel("sheet", f"{FOLDER}/sheet.html", figures.sheet, "dialog"),
    Panel(
        "shelf",
        f"{FOLDER}/shelf.html",
        figures.shelf,
        "menu",
        ("figure",),
        "Sheets and shelf",
        PLAYERS,
        order=10,
    ),
    Panel(
        "nights",
        f"{FOLDER}/nights.html",
        flow.nights,
        "menu",
        ("clock", "turns"),
        "Scenes and recaps",
        order=70,
    ),
    Panel(
        "house-rules",
        f"{FOLDER}/house_rules.html",
        settings.house_rules,
        "menu",
        ("house-rules",),
        "House rules",
        order=80,
    ),
)
