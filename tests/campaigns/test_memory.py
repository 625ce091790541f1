"""Search, the log's pages, and what is left of a line once it is edited."""

import io
import zipfile

import pytest

from tests.bots import command
from tests.campaigns.visitors import Visitor, frames_until


def hits(bot, query):
    found = bot.request("GET", f"campaigns/{bot.campaign}/search/", params={"q": query})
    assert found.status_code == 200, found.text
    return found.json()["hits"]


def kinds(bot, query):
    return sorted({hit["kind"] for hit in hits(bot, query)})


def test_search_covers_everything_and_only_what_the_seeker_may_see(cast):
    gm, player = cast.gm, cast.player
    gm.send("sheet.create", kind="grinch", sheet={"name": "Gloop", "concept": "Fears the Zéppelin"})
    gm.send("scene.prepare", title="Hangar", notes="A zéppelin waits")
    [handout] = gm.send("page.create", book="handouts", title="Ticket", text="One ride by ZÉPPELIN")
    player.say("/w Olive the zéppelin is ours")
    assert kinds(gm, "zéppelin") == ["page", "scene", "sheet"]
    assert all(hit["at"] for hit in hits(gm, "zéppelin"))
    assert kinds(player, "ZÉPPELIN") == ["log"]
    spectator = cast.join("Sam", role="spectator")
    assert kinds(spectator, "zéppelin") == []
    gm.send("handout.show", page=handout["page"], everyone=True)
    [ticket] = hits(spectator, "ride zéppelin")
    assert (ticket["title"], ticket["excerpt"]) == ("Ticket", "One ride by ZÉPPELIN")
    assert ticket["at"]
    assert "rules" in kinds(player, "Fun dice")
    assert hits(player, "% _") == hits(player, "  ") == []
    assert cast.outsider.request("GET", f"campaigns/{cast.id}/search/?q=a").status_code == 404


def test_a_page_is_not_found_by_a_link_to_what_the_seeker_does_not_know(cast):
    [lurker] = cast.gm.send("sheet.create", kind="grinch", sheet={"name": "Lurker"}, place="offstage")[0][
        "figures"
    ]
    cast.gm.send("sheet.note", figure=lurker, text="Allergic to tinsel")
    cast.gm.send("page.create", book="journal", title="Rumours", text="Beware of [[Lurker]]")
    assert kinds(cast.player, "lurker") == []
    assert [hit["excerpt"] for hit in hits(cast.player, "beware")] == ["Beware of …"]
    assert kinds(cast.gm, "allergic") == ["sheet"]


@pytest.mark.parametrize("change", [{"type": "chat.edit", "text": "present-words"}, {"type": "chat.delete"}])
def test_a_changed_lines_old_words_reach_nobody_afterwards(cast, server, change):
    reader = Visitor(server).join(f"/join/{cast.invite}/", "Robin")
    cast.gm.send("night.start")
    first = command("chat", text="old-words")
    seq = cast.player.post(first).json()["events"][0]["seq"]
    edit = command("chat.edit", seq=seq, text="old-words again")
    assert cast.player.post(edit).status_code == 200
    assert cast.player.post(command(seq=seq, **change)).status_code == 200
    last = cast.gm.say("the end")["seq"]

    parts = (
        "",
        "log/?topic=all",
        f"log/?around={seq}",
        "search/?q=words",
        "night/1/",
        f"panel/edit-line/?seq={seq}",
    )
    answers = [
        reader.get(part).text for part in (*parts, "log.md?everything=true", "log.html?everything=true")
    ]
    answers += [cast.player.post(again).text for again in (first, edit)]
    with reader.socket() as socket:
        answers.append(frames_until(socket, "the end"))
    with cast.gm.socket() as socket:
        answers += [str(socket.up_to(last)), str(cast.gm.events()), str(hits(cast.gm, "words"))]
    with zipfile.ZipFile(
        io.BytesIO(cast.gm.request("GET", f"campaigns/{cast.id}/archive/").content)
    ) as archive:
        answers += [archive.read(name).decode() for name in archive.namelist()]
    assert [answer for answer in answers if "old-words" in answer] == []
    assert all(change.get("text", "(deleted)") in answers[n] for n in (0, 6, 7, 8))
    assert ">Pat</b>" in answers[7]


def test_the_story_view_leaves_the_bookkeeping_out(cast, server):
    reader = Visitor(server).join(f"/join/{cast.invite}/", "Robin")
    cast.gm.send("scene.start", title="The roof")
    cast.gm.send("sheet.create", kind="grinch", sheet={"name": 'Gloop "big":true'})
    cast.player.say("I climb")
    cast.player.say("/roll d6 Climbing")
    story, whole = reader.get("log/?topic=story").text, reader.get("log/").text
    assert all(words in story for words in ("The roof", "I climb", "Climbing"))
    assert [("Gloop" in page, "Robin" in page) for page in (story, whole)] == [(False, False), (True, True)]
