from rules.demo import Demo, Send, bring
from rules.features.preparing.demos import play_first_scene


def set_up(send: Send) -> str:
    elf = bring(send, "character", "elf")
    for friend in ("human", "demon"):
        bring(send, "character", friend)
    scene = play_first_scene(send)
    send("counter.set", figure=elf, counter="fun", value=2, cause="left from last year")
    send("scene.read", scene=scene)
    return f"figure={elf}&move=attack"


DEMO = Demo(
    "Trouble at the grotto",
    (
        "Juniper has a Shambler in her sights: tap Roll.",
        "Next time, describe a stunt first. As the GM, you then award it Fun dice.",
        "Tap a portrait to act on it, or drop a Shambler on its victim to ready the attack.",
    ),
    set_up,
)
