"""Fills a database with one table of finished matches: `python -m tests.benchmarks.seed_matches N`.

One match is played, and the others are copies of its records and events.
"""

import json
import sys

from tests.benchmarks.seed import send  # it sets Django up

# isort: split
from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import Token, User
from campaigns import seating
from campaigns.models import Campaign, Event, Record
from campaigns.store import open_table
from rules.games.yuletide_skirmish import opponent
from rules.games.yuletide_skirmish.match import Frame, Match, PastMatch
from rules.games.yuletide_skirmish.referee import question
from tabletop.models import HostChoices

GAME = "yuletide-skirmish"


def play_a_match(campaign):
    seats = [
        seating.join(campaign.invite_code, None, seating.NewSeat(name=name)) for name in ("Red", "Green")
    ]
    users = {seat.key: seat.user for seat in seats}
    offer = send(campaign, seats[0].user, f"{GAME}.challenge", seat=seats[1].key, team="mummers")[-1]
    send(campaign, seats[1].user, f"{GAME}.accept", challenge=offer.challenge, team="mummers")
    while True:
        campaign.refresh_from_db()
        [match] = open_table(campaign).all(Match)
        if match.position.result:
            return match
        user = users[match.players[question(match.position).side].seat]
        option = opponent.choose(match.position, match.moves)._asdict()
        send(campaign, user, f"{GAME}.play", match=match.id, at=match.at, **option)


def repeat(campaign, match, times):
    frames = list(campaign.records.filter(kind=Frame.kind).order_by("pk").values_list("data", flat=True))
    events = list(campaign.events.order_by("-seq").values()[: match.moves])[::-1]
    last = campaign.last_seq
    for _ in range(times):
        id = f"m{last}-1"
        copies = [(PastMatch.kind, match.dump() | {"id": id})]
        copies += [(Frame.kind, frame | {"id": f"{id}-{n}"}) for n, frame in enumerate(frames, 1)]
        Record.objects.bulk_create(
            Record(campaign=campaign, kind=kind, key=data["id"], data=data) for kind, data in copies
        )
        Event.objects.bulk_create(
            Event(**row | {"id": None, "seq": seq}) for seq, row in enumerate(events, last + 1)
        )
        last += len(events)
    Campaign.objects.filter(pk=campaign.pk).update(last_seq=last)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    HostChoices.change(daily_backups=0)
    with transaction.atomic():
        gm = User.objects.create_user("gm")
        campaign = seating.found(gm, seating.NewCampaign(name="League", ruleset=GAME))
        match = play_a_match(campaign)
        repeat(campaign, match, int(sys.argv[1]) - 1)
        table = {"id": str(campaign.pk), "token": Token.issue(gm), "moves": match.moves}
    connection.close()
    print(json.dumps(table))
