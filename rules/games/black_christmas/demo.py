from rules.demo import Demo, Send, bring


def set_up(send: Send) -> str:
    elf = bring(send, "character", "elf")
    for friend in ("human", "demon"):
        bring(send, "character", friend)
    send("scene.start", title="Santa's grotto, after closing")
    bring(send, "grinch", "shambler", count=2)
    bring(send, "grinch", "tree")
    send("counter.set", figure=elf, counter="fun", value=2, cause="left from last year")
    send(
        "chat",
        text="The mall is dark. Something is eating the cotton snow, and the big tree has just stood up.",
    )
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
