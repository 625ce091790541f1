"""A whisper reaches whom it was meant for, a ruler points at no secret, and rolled faces stand."""

import pytest

from rules.engine import runner
from rules.errors import Malformed, NeedFaces
from tests.rules.black_christmas.party import contests
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR
from tests.rules.firefly.crew import PLAIN, Job
from tests.rules.test_chat import hearers
from tests.rules.test_maps import Mall
from tests.rules.valiant.team import Comic

EVERYONE = {GM, PLAYER, OTHER, SPECTATOR}


def readers(play, sender, text):
    table = play.table
    seat = table.seat(sender)
    command = runner.read(play.game, seat, {"type": "chat", "text": text}).command
    return runner.preview(table, seat, command).lines


@pytest.mark.parametrize("seated", ["Old D'Elf", "Old D’Elf"])
@pytest.mark.parametrize(
    "typed",
    [
        "Old D'Elf",
        "Old D’Elf",
        "old d‘elf:",
        "Old D´Elf",
        "Old DʼElf,",
        "“Old D’Elf”",
        "„Old D'Elf“:",
        "'Old D'Elf'",
    ],
)
def test_a_name_matches_across_kinds_of_apostrophe_and_quote(night, seated, typed):
    night.send(OTHER, "seat.rename", name=seated)
    night.send(SPECTATOR, "seat.rename", name="Old")
    assert readers(night, PLAYER, f"/w {typed} it’s a trap") == [f"Whispering to {seated}."]
    [said] = night.send(PLAYER, "chat", text=f"/w {typed} it’s a trap")
    assert (said.text, hearers(night)) == ("it’s a trap", {PLAYER, OTHER})


def test_of_two_names_that_differ_only_in_their_apostrophe_neither_is_guessed(night):
    night.send(OTHER, "seat.rename", name="D'Elf")
    night.send(SPECTATOR, "seat.rename", name="D’Elf")
    night.send(PLAYER, "chat", text="/w D’Elf hello")
    assert hearers(night) == {PLAYER, SPECTATOR}
    with pytest.raises(Malformed, match="could be D'Elf or D’Elf"):
        night.send(PLAYER, "chat", text="/w D‘Elf hello")


def test_the_box_says_who_will_read_a_secret_line_and_nothing_of_an_open_one(night):
    assert readers(night, PLAYER, "/w gm") == ["Whispering to the GM."]
    assert readers(night, PLAYER, "/gmroll d20") == ["Only you and the GM will see this roll."]
    assert readers(night, PLAYER, "/roll d20") == readers(night, PLAYER, "w gm") == []


def test_on_a_map_with_secrets_players_see_the_gms_ruler_only_where_it_is_let_go():
    mall, on_its_way = Mall(), [[100, 100], [900, 500]]
    assert mall.hearers(GM, "ruler", points=on_its_way, held=True) == {GM}
    assert mall.hearers(GM, "ruler", points=on_its_way) == EVERYONE
    assert mall.hearers(PLAYER, "ruler", points=on_its_way, held=True) == EVERYONE
    mall.on_map(
        GM, "fog.paint", shape={"covers": False, "form": "rectangle", "points": [[0, 0], [2000, 2000]]}
    )
    assert mall.hearers(GM, "ruler", points=on_its_way, held=True) == EVERYONE
    mall.on_map(GM, "token.place", places={mall.grinch: [1100, 600]})
    mall.on_map(GM, "token.hide", figures=[mall.grinch])
    assert mall.hearers(GM, "ruler", points=on_its_way, held=True) == {GM}


def test_putting_the_dice_down_before_the_damage_keeps_the_hit_and_the_roll_open(night):
    night.send(GM, "switch.set", switch="real_dice", value=True)
    attack = {"actor": night.hero(DEX=2), "target": night.grinch()}
    with pytest.raises(NeedFaces, match="one for each 6"):
        night.move(PLAYER, "attack", [2], faces=[6, 3], pause=True, **attack)
    [hit] = contests(night.move(PLAYER, "attack", [2], faces=[6, 3, 2], pause=True, **attack))
    assert (hit.result, night.choices(PLAYER)) == ("hit", ["throw"])
    throw = {"roll": night.rolls[0].id, "choice": "throw"}
    [damage] = contests(night.send(PLAYER, "roll.answer", [2], faces=[4], **throw))
    assert (damage.result, night.choices()) == ("1 damage", ["out"])  # that was its last die


def test_each_prompt_for_faces_names_its_roll(night):
    def title(play, type, **fields):
        play.send(GM, "switch.set", switch="real_dice", value=True)
        with pytest.raises(NeedFaces) as asked:
            play.send(PLAYER, type, faces=[], **fields)
        play.send(GM, "switch.set", switch="real_dice", value=False)
        return asked.value.details["title"]

    comic, job = Comic(), Job()
    job.stakes([4, 3])
    assert title(night, "chat", text="/roll 2d6 for luck") == "2d6 for luck"
    assert (
        title(night, "black-christmas.attack", actor=night.hero(), target=night.grinch())
        == "Pip attacks Gloop"
    )
    assert title(comic, "valiant.attack", actor=comic.hero(), target=comic.villain()) == "Ace attacks Vex"
    assert title(job, "firefly.roll", figure=job.wren, pool=PLAIN) == job.rolls[0].title
