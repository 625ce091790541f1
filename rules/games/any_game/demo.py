from rules.demo import Demo, Send, bring


def set_up(send: Send) -> str:
    bring(send, "design", "d20")
    hero = bring(send, "character", "wayfarer")
    bring(send, "foe", "gargoyle", count=2)
    send("scene.start", title="The toll bridge")
    send("any-game.pool", change=3)
    return f"figure={hero}&move=shoot"


DEMO = Demo(
    "The toll bridge",
    (
        "A shot is ready: tap Roll. Tap a portrait to take Health off.",
        "Menu, Sheet designs, Edit: add a field of your own, and apply it to every sheet.",
        "Tap Roll for turns, and each sheet's own dice settle the order.",
    ),
    set_up,
)
