from rules.demo import Demo, Send, bring
from rules.features.preparing.demos import play_first_scene


def set_up(send: Send) -> str:
    mechanic = bring(send, "crew", "mechanic")
    for crewmate in ("captain", "pilot"):
        bring(send, "crew", crewmate)
    ship = bring(send, "ship", "freighter")
    send("firefly.start_episode", title="Nothing to Declare")
    scene = play_first_scene(send)
    send("firefly.deal", sort="complication", name="Stalled Engine", die=8, owner=ship)
    send("firefly.deal", sort="asset", name="Crate of Spare Parts")
    send("firefly.hero_die", figure=mechanic, die=8)
    send("counter.set", counter="bank", value=3, cause="one for each of the crew")
    send("scene.read", scene=scene)
    stake = "Get her running before they come alongside"
    send("firefly.frame", actor=mechanic, stake=stake, pool=["difficulty:8", "die:8"], roll_later=True)
    return f"figure={mechanic}&pick=attribute:Mental&pick=skill:Fix"


DEMO = Demo(
    "Nothing to declare",
    (
        "Bao has an engine to start, with Mental and Fix: tap Roll.",
        "Tap a card into the pool first, or take a Distinction as a d4 to earn a Plot Point.",
        "Pick The GM at the left of the dock to set the next stakes.",
    ),
    set_up,
)
