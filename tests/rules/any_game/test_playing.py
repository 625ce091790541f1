import pytest

from rules.errors import Forbidden, Illegal, NeedFaces, Unknown
from rules.features.sheets.cards import card
from rules.games.any_game.pool import Pool
from rules.panels import Look
from rules.records import Turns
from tests.rules.any_game.designing import Designing, field
from tests.rules.cast import GM, OTHER, PLAYER

OUTCOMES = [
    {"id": "hit", "name": "Hit", "least": 10},
    {"id": "miss", "name": "Miss", "least": 2, "tone": "bad"},
    {"id": "cost", "name": "At a cost", "least": 7, "tone": "mixed"},
]


def table(notation="2d6 + @Nerve"):
    return Designing(
        field("number", "Nerve", start=2),
        field("number", "Nerve of steel", start=5),
        field("number", "Doubt", start=-1),
        field("die", "Blade", die=8),
        field("tick", "Shaken", shown="public"),
        field("counter", "Coins", start=3, shown="token"),
        field("track", "Health", size=10, empties=True, knocks_out=True, shown="token"),
        field("track", "Stress", size=3, shown="public"),
        field("text", "Motto"),
        field("list", "Gear"),
        field("roll", "Dare", notation=notation),
        outcomes=OUTCOMES,
        initiative="d6 + @Nerve",
    )


@pytest.mark.parametrize(
    ("notation", "dice", "total"),
    [
        ("2d6 + @Nerve", [3, 4], 9),
        ("2d6+@NERVE  OF steel", [3, 4], 12),
        ("d6 + @Doubt - @Doubt * 3", [4], 6),
        ("@Blade + 2@Blade", [8, 1, 2], 11),
        ("@Nerved6 + @Nerve d4", [6, 6, 1, 1], 14),
        ("@Nerve@Blade", [7, 8], 15),
        ("(@Coins + @Doubt)d10>=@Health", [10, 9], 1),
        ("4d6kh@Nerve - @Shaken", [1, 2, 3, 4], 7),
    ],
)
def test_a_mention_stands_for_its_fields_value(notation, dice, total):
    assert table(notation).roll("dare", *dice).total == total


@pytest.mark.parametrize("notation", ["4d6kh@Nerve", "d20 + @Nerve d6", "d20 + @Nerve@Blade", "d6 + d@Nerve"])
def test_a_value_below_zero_never_turns_a_count_into_a_subtraction(notation):
    play = table(notation)
    play.fill("nerve.number", -1)
    with pytest.raises(Illegal, match=r"Wren cannot roll Dare\. Nerve is -1"):
        play.roll("dare")


def test_neither_a_fields_words_nor_its_name_can_change_a_roll_or_who_sees_it():
    play = table()
    play.redesign("fields.nerve.name", "+ 9d9 # private")
    play.apply()
    rolled = play.roll("dare", 1, 1)
    assert (rolled.formula, rolled.total) == ("2d6 + 2", 4)
    assert play.seen_by(OTHER)[-1]["line"] == "Wren rolls Dare: 4. Miss."
    play.fill("motto.text", "100")
    item = {"name": "Trick", "notation": "d6 + @Motto"}
    play.send(PLAYER, "sheet.add_item", figure=play.hero, path="entries.gear.items", item=item)
    with pytest.raises(Illegal, match="Motto is not a number or a die"):
        play.roll(play.sheet(play.hero).buttons()[0].key)


def test_a_total_gets_the_outcome_of_its_band_unless_a_number_is_needed():
    play = table("d20 - 2")
    outcomes = [play.roll("dare", total + 2).outcome for total in (-1, 6, 7, 9, 10)]
    assert outcomes == ["Miss", "Miss", "At a cost", "At a cost", "Hit"]
    assert [play.roll("dare", face, needs=3).outcome for face in (4, 5)] == ["Failure", "Success"]
    play.redesign("fields.dare.judged", False)
    play.apply()
    assert play.roll("dare", 20).line == "Wren rolls Dare: 18."


def test_the_bonus_goes_where_the_notation_puts_it_or_else_on_the_total():
    assert table().roll("dare", 3, 3, bonus=-3).total == 5
    assert table("(@Nerve + @Bonus)d6>=5").roll("dare", 5, 6, 1, bonus=1).result == "2 successes"


def test_of_a_roll_made_twice_one_counts_and_the_other_is_told():
    for twice, totals in {"higher": (13, 5), "lower": (5, 13)}.items():
        rolled = table().roll("dare", 1, 2, 5, 6, twice=twice)
        assert (rolled.total, rolled.set_aside.total) == totals


def test_a_roll_tells_players_nothing_that_is_hidden_from_them():
    play = table()
    foe, lurker = play.create(GM, "foe", name="Ogre"), play.create(GM, "foe", "offstage", name="Lurker")
    play.roll("dare", 1, 1)
    seen = len(play.seen_by(OTHER))
    play.roll("dare", 1, 1, secret=True)
    play.send(GM, "any-game.roll", [1, 1], actor=lurker, button="dare")
    play.send(GM, "any-game.roll", [1, 1], actor=foe, button="dare", target=lurker)
    play.send(GM, "any-game.roll", [1, 1], actor=foe, button="dare")
    [only] = play.seen_by(OTHER)[seen:]
    assert only["title"] == "Ogre rolls Dare" and "Nerve" not in str(only)
    assert play.seen_by(GM)[-1]["line"] == "Ogre rolled Dare with Nerve 2."
    with pytest.raises(Unknown):
        play.roll("dare", target=lurker)


def test_a_roll_takes_real_dice_and_can_be_voided_and_rolled_again():
    play = table()
    play.send(GM, "switch.set", switch="real_dice", value=True)
    with pytest.raises(NeedFaces, match="Roll 2d6"):
        play.roll("dare", faces=[])
    rolled = play.roll("dare", faces=[6, 6], bonus=1)
    assert (rolled.total, rolled.real_dice) == (15, True)
    play.send(GM, "roll.void", roll=rolled.roll)
    assert play.answer(PLAYER, "again", [1, 2])[-1].total == 6


def test_a_track_stops_at_its_ends_and_can_put_its_figure_out():
    play = table()
    assert play.move("health", change=-1, times=4)[0].line == "Wren: −4 Health, now 6 of 10."
    assert play.move("stress", change=9)[0].line == "Wren: +3 Stress, now 3 of 3."
    assert not play.sheet(play.hero).sits_out()
    assert play.move("health", change=-50)[0].line == "Wren: −6 Health, now 0 of 10."
    assert play.sheet(play.hero).sits_out()
    with pytest.raises(Illegal, match="at 0 Health already"):
        play.move("health", change=-1)
    play.send(PLAYER, "undo")
    play.fill("health.size", 12)
    assert str(play.sheet(play.hero).gauges()["health"]) == "8/12"


def test_a_hidden_sheets_card_shows_players_only_what_the_design_makes_public():
    play = table()
    foe = play.create(GM, "foe", name="Ogre")
    play.edit(GM, foe, "entries.shaken.tick", True)
    play.send(GM, "any-game.move", figure=foe, counter="health", change=-3)

    def shown(seat):
        return card(Look(play.table, play.table.seat(seat).viewer), play.table.figure(foe))

    assert [badge.text for badge in shown(GM)["badges"]] == ["Coins 3", "Health 7/10", "Stress 0/3", "Shaken"]
    assert [badge.text for badge in shown(PLAYER)["badges"]] == ["Stress 0/3", "Shaken"]
    assert "Health" not in str(shown(PLAYER)) + str(play.seen_by(PLAYER))


def test_the_shared_pool_moves_as_the_house_rules_allow_and_never_below_zero():
    play = table()
    play.send(GM, "any-game.name_pool", name="Momentum")
    play.send(PLAYER, "any-game.pool", change=2)
    assert play.send(OTHER, "any-game.pool")[0].line == "Olive spends 1 from Momentum, now 1."
    with pytest.raises(Illegal, match="holds only 1"):
        play.send(PLAYER, "any-game.pool", change=-2)
    for rule, change in {"players spend": 1, "only the GM moves it": -1}.items():
        play.send(GM, "switch.set", switch="pool", value=rule)
        with pytest.raises(Forbidden):
            play.send(PLAYER, "any-game.pool", change=change)
    play.send(GM, "any-game.pool", change=4)
    assert play.table.one(Pool).points == 5


def test_turns_are_rolled_with_each_sheets_dice_and_like_foes_roll_once():
    play = table()
    rats = play.send(GM, "sheet.create", kind="foe", sheet={"name": "Rat"}, count=2)[0].figures
    slow = play.create(OTHER, "character", name="Slow")
    play.edit(OTHER, slow, "entries.nerve.number", 0)
    lines = [event.line for event in play.send(GM, "any-game.roll_turns", [1, 6, 4])]
    assert lines[-2:] == [
        "The turn order is rolled: Slow 6, Rat ×2 6, Wren 3.",
        "Round 1: it is Slow's turn.",
    ]
    assert play.table.one(Turns).order == [slow, *rats, play.hero]
    with pytest.raises(Illegal, match="running already"):
        play.send(GM, "any-game.roll_turns")

    play.send(GM, "turns.stop")
    play.send(GM, "switch.set", switch="first", value="lowest")
    play.move("health", value=0)
    assert play.send(GM, "any-game.roll_turns", [1, 6, 3])[-1].line == "Round 1: it is the turn of Rat ×2."
