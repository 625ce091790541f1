import pytest
from django.test import Client

from campaigns.models import Campaign
from campaigns.recap import Recap, as_text
from campaigns.store import open_table
from rules.engine.registry import games
from rules.panels import Look
from rules.seats import ANY_PLAYER
from tests.campaigns.seated import Seated

pytestmark = pytest.mark.django_db


class Evening(Seated):
    def __init__(self, slug, folder):
        super().__init__(slug)
        self.script, self.figure = folder / "dice-script", self.things["figure"]
        self.send("gm", "night.start")

    def roll(self, role, text, *faces):
        self.script.write_text(" ".join(map(str, faces)))
        return self.send(role, "chat", text=text)

    def recap(self, night=1):
        campaign = Campaign.objects.get(pk=self.campaign.pk)
        return Recap(campaign, Look(open_table(campaign), ANY_PLAYER), night)

    def counters(self, night=1):
        return {moved.label: (moved.change, moved.value) for moved in self.recap(night).counters}

    def visit(self, role):
        client = Client(headers={"Host": "localhost"})
        client.force_login(self.users[role])
        return client


@pytest.fixture
def evening(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return lambda slug="black-christmas": Evening(slug, tmp_path)


def test_downtime_belongs_to_the_night_before_it(evening):
    table = evening()
    table.send("gm", "counter.set", figure=table.figure, counter="fun", value=4)
    table.send("gm", "night.end")
    table.send("gm", "black-christmas.tick", figure=table.figure, reason="mission")
    table.send("gm", "night.start")
    table.send("gm", "undo")
    table.send("player", "black-christmas.trade", figure=table.figure)
    assert table.counters() == {"Fun dice": ("+1", 1), "EP": ("+2", 2)}
    assert [note.rpartition("(")[2] for note in table.recap().notes[-3:]] == [
        "mission done).",
        "traded for EP).",
        "traded Fun dice).",
    ]
    table.send("gm", "night.start")
    table.send("gm", "counter.set", figure=table.figure, counter="fun", value=9)
    assert (table.counters(1)["Fun dice"], table.counters(2)) == (("+1", 1), {"Fun dice": ("+8", 9)})
    client, url = table.visit("player"), f"/table/{table.campaign.pk}/"
    assert "Fun dice +1, ending at 1." in client.get(f"{url}night/1/").text


def test_what_is_taken_back_on_a_later_night_leaves_both_recaps(evening):
    table = evening()
    table.script.write_text("3 3 3 3 3 3 3 3 3 3")
    roll = table.send("player", "black-christmas.roll", actor=table.figure, traits=["MEN"])[-1]["roll"]
    table.send("gm", "counter.set", figure=table.figure, counter="fun", value=1)
    [raised] = table.send("gm", "counter.set", figure=table.figure, counter="fun", value=4)
    table.send("gm", "night.end")
    table.send("gm", "night.start")
    assert (table.recap().roll_count, table.recap().luck[0].name) == (1, "player")
    table.send("gm", "roll.void", roll=roll)
    table.send("gm", "undo", seq=raised["seq"])
    assert (table.recap().roll_count, table.recap().luck, table.recap(2).roll_count) == (0, [], 0)
    assert (table.counters(1), table.counters(2)) == ({"Fun dice": ("+1", 1)}, {})


def test_a_spectator_has_not_played_and_luck_counts_the_dice_that_the_reader_saw(evening):
    table = evening()
    table.send("spectator", "chat", text="Go on!")
    table.roll("spectator", "/roll d6", 6)
    table.roll("player", "/roll 9d6", *[6] * 3, *[4] * 6)
    table.roll("player", "I leap [[d20]]", 18)
    table.roll("player", "/gmroll 2d6", 1, 1)
    recap = table.recap()
    [luck] = recap.luck
    assert (recap.played, recap.roll_count) == (["gm", "player"], 2)
    assert (luck.name, luck.count, luck.average, luck.fair) == ("player", 10, 6.0, 4.2)
    # (10.5 / 1.708 + 7.5 / 5.766) / √10 is 2.36 deviations.
    assert luck.beats == 99
    assert [bar.count for bar in luck.sizes[0].bars] == [0, 0, 0, 6, 0, 3]


def test_it_has_scene_titles_handouts_and_lasting_complications(evening):
    table = evening("firefly")
    table.send("gm", "scene.start", title="The vault")
    for title in ("Wanted", "Unshown"):
        [page] = table.send("gm", "page.create", book="handouts", title=title)
        if title == "Wanted":
            table.send("gm", "handout.show", page=page["page"], everyone=True)
    card = {"sort": "complication", "owner": table.figure, "die": 8}
    table.send("gm", "firefly.deal", name="Bullet wound", lasts="lasting", **card)
    table.send("gm", "firefly.deal", name="Winded", lasts="scene", **card)
    table.send("gm", "night.end")
    assert [each.conditions for each in table.recap().lasting] == [["d8 Bullet wound"]]
    table.send("gm", "night.start")
    table.send("gm", "firefly.deal", name="Later", lasts="lasting", **card)
    text = as_text(Campaign.objects.get(pk=table.campaign.pk), 1)
    assert all(words in text for words in ("Scene 1: The vault", "Wanted", "still has: d8 Bullet wound."))
    assert not any(words in text for words in ("Unshown", "Winded", "Later"))


def test_previously_greets_each_player_once_when_the_next_night_begins(evening):
    table = evening()
    table.send("gm", "sheet.create", kind="grinch", sheet={"name": "Lurker"}, place="offstage")
    table.send("gm", "recap.write", night=1, text="The *tree* fell on [[Lurker]].")
    url = f"/table/{table.campaign.pk}/"

    def greeted(role):
        return table.visit(role).post(f"{url}greeting/").json()["opens"]

    assert "The <em>tree</em> fell on …." in table.visit("player").get(f"{url}night/1/").text
    assert greeted("player") is None
    table.send("gm", "night.end")
    table.send("gm", "night.start")
    opens = "panel/previously/?night=1"
    assert [greeted(role) for role in ("player", "player", "other", "gm")] == [opens, None, opens, None]


@pytest.mark.parametrize("slug", games())
def test_every_game_has_a_recap_and_rules_to_search(evening, slug):
    table = evening(slug)
    table.roll("player", "/roll d6", 4)
    client, url = table.visit("other"), f"/table/{table.campaign.pk}/"
    assert "averaging 4.0 where fair dice give 3.5" in client.get(f"{url}night/1/").text
    assert "panel/rules/" in client.get(f"{url}search/?q=the").text
