from rules.demo import Demo, Send, bring


def set_up(send: Send) -> str:
    hero = bring(send, "dossier", "super")
    bring(send, "dossier", "enhanced")
    send("scene.start", title="The tram depot, five to midnight")
    bring(send, "villain", "bruiser")
    bring(send, "villain", "henchman", count=2)
    send("chat", text="They have loaded the stolen generator onto the last tram, and its bell has just rung.")
    return f"figure={hero}&move=attack"


DEMO = Demo(
    "The last tram",
    (
        "An attack is ready: tap Roll. Win by 10 and you pick a condition as well.",
        "Tap Take turns, and conditions and Regeneration keep their own time.",
        "Tap a portrait to act on it, or drop a villain on a hero to ready the attack.",
    ),
    set_up,
)
