"""Campaigns, sheets, seats and open rolls through REST, and the bot of the docs."""

import os
import re
import subprocess
import sys

from tests.bots import Cast, command
from tests.campaigns.mid_play import bring, get, scripted
from tests.servers import ROOT, wait_until


def test_campaigns_are_listed_read_and_renamed_and_only_a_gm_gets_the_invite(cast):
    here = f"campaigns/{cast.id}/"
    assert cast.player.request("PATCH", here, json={"name": "Mine"}).status_code == 403
    assert cast.gm.request("PATCH", here, json={"name": "The roof"}).json()["invite_code"] == cast.invite
    [listed] = cast.player.request("GET", "campaigns/").json()["campaigns"]
    assert listed == get(cast.player, "").json()
    assert (listed["name"], listed["seat"], listed["invite_code"]) == ("The roof", cast.player.seat, None)
    assert cast.player.events()[-1]["line"] == "The campaign is now called The roof."
    assert cast.outsider.request("GET", "campaigns/").json()["campaigns"] == []


def test_a_sheet_is_changed_by_the_same_path_as_at_the_table(cast):
    elf = bring(cast.player, "character", "elf")
    there, edit = (
        f"campaigns/{cast.id}/sheets/{elf}/",
        {"path": "name", "value": "Holly", "expected": "Juniper Sprocket"},
    )
    assert cast.other.request("PATCH", there, json=edit).status_code == 403
    with cast.gm.socket() as socket:
        assert cast.player.request("PATCH", there, json=edit).json()["sheet"]["name"] == "Holly"
        assert socket.until(lambda frame: frame["type"] == "sheet.edited")["figure"] == elf
    stale = cast.gm.request("PATCH", there, json=edit | {"value": "Ivy"})
    assert (stale.status_code, stale.json()["error"]["current"]) == (409, "Holly")
    assert [bot.request("DELETE", there).status_code for bot in (cast.other, cast.player)] == [403, 204]
    assert cast.player.request("GET", there).status_code == 404
    cast.player.send("undo")
    assert get(cast.other, f"sheets/{elf}/").json()["editable"] is False


def test_hidden_sheets_and_secret_rolls_stay_hidden(cast):
    elf, foe = bring(cast.player, "character", "elf"), bring(cast.gm, "grinch", "shambler")
    lurker = bring(cast.gm, "grinch", "tree", place="offstage")
    seen = {
        bot.seat: {s["id"]: bool(s["sheet"]) for s in get(bot, "sheets/").json()["sheets"]}
        for bot in (cast.gm, cast.player)
    }
    assert seen == {"s1": {elf: True, foe: True, lurker: True}, "s2": {elf: True, foe: False}}
    assert cast.player.request("GET", f"campaigns/{cast.id}/sheets/{lurker}/").status_code == 404
    cast.player.send("black-christmas.attack", actor=elf, target=foe, stunt="A leap")
    cast.gm.send("black-christmas.attack", actor=lurker, target=foe, stunt="A lurch")
    gms, players = (get(bot, "rolls/").json()["rolls"] for bot in (cast.gm, cast.player))
    assert [bool(roll["choices"]) for roll in gms] == [True, True]
    [own] = players
    assert own["waiting_for"] == [None]
    assert [choice["id"] for choice in own["choices"]] == ["no-stunt", "withdraw"]


def test_the_bot_of_the_docs_follows_a_table_rolls_and_answers(server, tmp_path):
    cast = Cast(server, "valiant")
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    (tmp_path / "bot.py").write_text(source)
    hero, foe = bring(cast.player, "dossier", "super"), bring(cast.gm, "villain", "bruiser")
    cast.gm.say("!roll 1d4 from before it came")
    env = os.environ | {"TABLETOP_TOKEN": cast.player.token, "no_proxy": "*"}
    run = [sys.executable, tmp_path / "bot.py", server.url, cast.id]
    with (
        cast.gm.socket() as gm,
        scripted(server),
        subprocess.Popen(run, env=env, stdout=subprocess.PIPE, text=True) as bot,
    ):
        try:
            gm.until(lambda frame: cast.player.seat in frame.get("seats", ()))
            gm.send(command("chat", text="!roll 2d6+1"))
            rolled = gm.until(lambda frame: frame["type"] == "roll")
            assert (rolled["by"], rolled["total"]) == ("Pat", 4 + 2 + 1)
            gm.send(command("valiant.attack", actor=foe, target=hero))
            assert gm.until(lambda frame: frame["type"] == "valiant.roll")["by"] == "Pat"
            server.kill()
            server.start()
            cast.gm.say("!roll 1d6 after the restart")
            wait_until(lambda: cast.gm.events()[-1]["type"] == "roll", "the bot's roll")
            cast.gm.send("seat.remove", seat=cast.player.seat)
            printed, _ = bot.communicate(timeout=30)
        finally:
            bot.kill()
    assert bot.returncode == 0 and "Pat rolls 2d6 + 1: 7." in printed


def test_a_borrowed_gadget_is_found_on_its_stored_makers_sheet(cast):
    jetpack = {"id": "jetpack", "name": "jetpack", "attribute": "MOV", "dice": 3}
    elf, friend = (
        bring(cast.player, "character", sheet={"gadgets": [jetpack]}),
        bring(cast.other, "character"),
    )
    cast.player.send("black-christmas.hand_gadget", figure=elf, gadget="jetpack", to=friend)
    events = cast.other.send("black-christmas.race", actor=friend)
    assert [event["action"]["pool"] for event in events if "action" in event] == ["jetpack 3"]
