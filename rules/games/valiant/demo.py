from rules.demo import Demo, Send, bring
from rules.features.preparing.demos import play_first_scene


def set_up(send: Send) -> str:
    hero = bring(send, "dossier", "super")
    bring(send, "dossier", "enhanced")
    scene = play_first_scene(send)
    send("scene.read", scene=scene)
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
