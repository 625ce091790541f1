"""The starter library (F5). These Distinctions are this project's own."""

# ruff: noqa: E501
from rules.model import Json

PP, COMPLICATION, BACK, FREE = "plot point", "complication", "step back", "nothing"


def _trigger(name: str, when: str, cost: str, effect: str, lasts: str = "roll", die: int = 6) -> Json:
    """`cost` and `effect` are "KIND" or "KIND:WHAT IT ACTS ON"."""
    (cost, _, cost_on), (effect, _, effect_on) = cost.partition(":"), effect.partition(":")
    words = {"name": name, "when": when, "cost_on": cost_on, "effect_on": effect_on}
    return {**words, "cost": cost, "effect": effect, "lasts": lasts, "die": die}


def _distinction(name: str, category: str, skills: str, description: str, *triggers: Json) -> Json:
    return {
        "name": name,
        "category": category,
        "highlights": skills.split(),
        "description": description,
        "triggers": [{"id": f"t{n}", **trigger} for n, trigger in enumerate(triggers, 1)],
    }


d, t = _distinction, _trigger
# fmt: off
DISTINCTIONS = {
    "name-on-the-papers": d(
        "Name on the Papers", "Role", "Influence Fly Focus", "The ship is yours, and so is every debt.",
        t("My Boat, My Call", "When you give an order that nobody likes.", PP, "double:Influence"),
        t("It Comes Out of My Share", "When you cover for one of the crew.", f"{COMPLICATION}:In the Red", PP),
    ),
    "wrench-whisperer": d(
        "Wrench Whisperer", "Role", "Fix Operate Craft", "Engines tell you where it hurts.",
        t("Tape and Prayer", "When you mend something with the wrong part.", PP, "asset:Jury Rig", "scene", 8),
        t("Hit It Again", "When a machine will not do as it is told.", PP, "reroll"),
    ),
    "canyon-runner": d(
        "Canyon Runner", "Role", "Fly Drive Notice", "You have never met a gap that was too narrow.",
        t("It'll Fit", "When you take the way that nobody sane would.", f"{COMPLICATION}:Rattled", "double:Fly"),
        t("Seen It Coming", "When you are at the controls.", PP, "reroll"),
    ),
    "kitchen-table-surgeon": d(
        "Kitchen-Table Surgeon", "Role", "Treat Know Focus", "No licence, steady hands.",
        t("Bite on This", "When you have a quiet minute with a patient.", PP, "ease"),
        t("Nothing Else Exists", "When a life is in your hands.", f"{BACK}:Notice", "step up:Treat", "scene"),
    ),
    "paid-to-loom": d(
        "Paid to Loom", "Role", "Fight Shoot Labor", "You stand behind whoever does the talking.",
        t("Red Mist", "When somebody lays a hand on your crew.", f"{BACK}:Notice", "step up:Fight", "scene"),
        t("One More in the Boot", "When you have been disarmed.", PP, "asset:Holdout Piece", "scene", 8),
    ),
    "manifest-artist": d(
        "Manifest Artist", "Role", "Trick Operate Know", "On paper it is all tinned peaches.",
        t("Stamped in Triplicate", "When an official asks.", PP, "asset:Convincing Papers", "scene", 8),
        t("One Lie Too Many", "When you gild a good story.", f"{COMPLICATION}:Tangled Story", "double:Trick"),
    ),
    "never-folds": d(
        "Never Folds", "Personality", "Focus Trick Notice", "Bad cards are only a matter of attitude.",
        t("Raise", "When you stake what you cannot spare.", f"{COMPLICATION}:In Too Deep", "hero die", die=8),
        t("Not a Flicker", "When somebody tries to read you.", PP, "double:Focus"),
    ),
    "takes-in-strays": d(
        "Takes In Strays", "Personality", "Treat Influence Survive", "There is always one more bunk.",
        t("We Can't Leave Them", "When your kindness costs the crew.", FREE, PP),
        t("Soup First", "When you look after somebody.", PP, "ease"),
    ),
    "lit-fuse": d(
        "Lit Fuse", "Personality", "Fight Throw Move", "You count to ten, by fives.",
        t("That Does It", "When you lose your temper.", f"{BACK}:Social", "step up:Physical", "scene"),
        t("Started It", "When you throw the first punch at the worst time.", FREE, PP),
    ),
    "talks-for-air": d(
        "Talks Instead of Breathing", "Personality", "Influence Perform Trick", "Silence makes you itch.",
        t("And Another Thing", "When you keep them listening.", PP, "asset:All Eyes on Me", "scene", 8),
        t("Said Too Much", "When a secret slips out.", f"{COMPLICATION}:Loose Lips", PP),
    ),
    "counts-the-exits": d(
        "Counts the Exits", "Personality", "Notice Sneak Move", "You sit facing the door.",
        t("Told You So", "When the job goes wrong.", PP, "asset:A Way Out", "scene", 8),
        t("Trust Nobody", "When you are among strangers.", f"{BACK}:Influence", "step up:Notice", "scene"),
    ),
    "has-to-know": d(
        "Has to Know", "Personality", "Know Operate Notice", "A sealed crate is a personal insult.",
        t("What Does This Do?", "When you meddle.", f"{COMPLICATION}:Shouldn't Have Touched That", PP),
        t("Read It Somewhere", "When the subject is obscure.", PP, "double:Know"),
    ),
    "dust-bowl-raised": d(
        "Dust-Bowl Raised", "Background", "Labor Survive Drive", "Nothing grew there but you.",
        t("Had Worse", "When you shrug off hardship.", PP, "ease"),
        t("Sunup to Sundown", "When the work is long.", f"{COMPLICATION}:Bone Tired", "step up:Labor", "scene"),
    ),
    "cut-from-the-will": d(
        "Cut from the Will", "Background", "Influence Know Perform", "You kept the accent and one good coat.",
        t("Do You Know Who I Am?", "When you use the family name.", f"{COMPLICATION}:Recognised", "double:Social"),
        t("An Old School Friend", "When you land somewhere civilised.", PP, "asset:Society Contact", "episode"),
    ),
    "last-of-the-platoon": d(
        "Last of the Platoon", "Background", "Shoot Survive Throw", "You still set out too many cups.",
        t("Not Again", "When one of the crew goes down.", PP, "hero die", die=10),
        t("Back in the Trench", "When the shooting starts.", f"{BACK}:Social", "step up:Shoot", "scene"),
    ),
    "born-in-the-ducts": d(
        "Born in the Ducts", "Background", "Sneak Move Fix", "A station brought you up, between its walls.",
        t("Crawlspace", "When you are aboard anything large.", PP, "double:Sneak"),
        t("Too Much Sky", "When open country gets to you.", f"{COMPLICATION}:Groundsick", PP),
    ),
    "tent-show-child": d(
        "Tent-Show Child", "Background", "Perform Throw Craft", "A new moon every week, two shows a day.",
        t("All Part of the Act", "When you fumble in front of people.", PP, "reroll"),
        t("Show Folk", "In any port you can find somebody who toured with your parents.", PP, "words"),
    ),
    "seven-years-quarried": d(
        "Seven Years in the Quarry", "Background", "Labor Fight Sneak", "You paid for it, and it wasn't yours.",
        t("Cellmates", "When you need somebody crooked.", PP, "asset:Owes Me One", "scene", 8),
        t("On File", "When the law checks your name.", f"{COMPLICATION}:Known Felon", PP),
    ),
    "packmule": d(
        "Packmule Freighter", "Class", "", "A cargo hold with an engine bolted on as an afterthought.",
        t("Built for Abuse", "When she takes a hit.", PP, "double:Hull"),
        t("One of Thousands", "When she hides in traffic.", PP, "asset:Just Another Hauler", "scene", 8),
    ),
    "whippet": d(
        "Whippet Mail Runner", "Class", "", "Made to bring bad news quickly.",
        t("Strip the Plating", "When only speed will do.", f"{BACK}:Hull", "step up:Engines", "scene"),
        t("Priority Post", "Her old codes still win a place at the head of any docking queue.", PP, "words"),
    ),
    "magpie": d(
        "Magpie Salvage Tug", "Class", "", "All winches and floodlights.",
        t("Something Shiny", "When she sweeps a wreck.", PP, "double:Systems"),
        t("Spares Aboard", "When something breaks.", PP, "ease"),
    ),
    "won-at-dominoes": d(
        "Won at Dominoes", "History", "", "The last owner still says that it was a friendly game.",
        t("Sore Loser", "When her past turns up.", f"{COMPLICATION}:Disputed Title", PP),
        t("Lucky Boat", "When it comes down to chance.", PP, "reroll"),
    ),
    "raised-from-a-lake": d(
        "Raised from a Lake", "History", "", "She still drips when it is quiet.",
        t("Damp in the Wires", "When a circuit picks its moment.", f"{COMPLICATION}:Shorted Out", PP),
        t("Sunk Once Already", "When she ought to be finished.", PP, "hero die", die=8),
    ),
    "five-names": d(
        "Five Names, Five Paint Jobs", "History", "", "Each of them is wanted somewhere.",
        t("Pick a Transponder", "When she is hailed.", PP, "asset:Clean Registry", "scene", 8),
        t("Wrong One", "When an old name is recognised.", f"{COMPLICATION}:Flagged", PP),
    ),
    "false-floors": d(
        "False Floors", "Customization", "", "She is smaller inside than out.",
        t("Nothing to Declare", "When she is searched.", PP, "step up:Hull", "scene"),
        t("Forgot That Was There", "When you need an odd item.", PP, "asset:Old Contraband", "scene", 8),
    ),
    "borrowed-burners": d(
        "Borrowed Burners", "Customization", "", "Her engines were meant for something twice her size.",
        t("Past the Red Line", "When you open her up.", f"{COMPLICATION}:Running Hot", "double:Engines"),
        t("Lights Dim", "When all power goes aft.", f"{BACK}:Systems", "step up:Engines", "scene"),
    ),
    "long-ears": d(
        "Long Ears", "Customization", "", "A surplus listening array, bolted on crooked.",
        t("Heard Them First", "When somebody is coming.", PP, "asset:Early Warning", "scene", 8),
        t("Run Silent", "When she drifts and listens.", f"{BACK}:Engines", "step up:Systems", "scene"),
    ),
}
# fmt: on
