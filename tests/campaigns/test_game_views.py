"""A game's own views in the API, with Yuletide's board for the example."""

from tests.bots import Cast


def view(bot, name, **params):
    return bot.request("GET", f"campaigns/{bot.campaign}/views/{name}/", params=params)


def test_every_seat_reads_the_board_and_a_bot_can_move_from_it_alone(server):
    cast = Cast(server, "yuletide-skirmish")
    watcher = cast.join("Wat", role="spectator")
    assert view(watcher, "matches").json() == {"matches": []}
    assert view(watcher, "board").json()["error"]["message"] == "No match has begun at this table."
    cast.player.send("yuletide-skirmish.challenge", seat=cast.other.seat, team="carollers")
    [challenged] = [event for event in cast.other.events() if event.get("challenge")]
    cast.other.send("yuletide-skirmish.accept", challenge=challenged["challenge"], team="sleigh-riders")

    [listed] = view(watcher, "matches").json()["matches"]
    board = view(watcher, "board", of=listed["id"]).json()
    assert board == view(cast.gm, "board").json()
    mover = next(bot for bot in (cast.player, cast.other) if bot.seat == board["asks"]["seat"])
    option = board["asks"]["options"][0]
    piece, square = option["piece"], option["squares"][0]
    mover.send(
        "yuletide-skirmish.play",
        match=board["id"],
        at=board["at"],
        verb=option["verb"],
        piece=piece,
        square=square,
    )
    moved = view(watcher, "board").json()
    assert {each["id"]: each["square"] for each in moved["pieces"] if each["square"]} == {piece: square}

    assert view(cast.outsider, "board").status_code == view(watcher, "board", of="m0").status_code == 404
    assert view(watcher, "board", of="\0").status_code == 400
    assert view(watcher, "map").json()["error"]["message"].endswith("It has: matches, board.")
