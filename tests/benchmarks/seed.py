"""Fills a database with tables of Black Christmas, and prints them: `python -m tests.benchmarks.seed N`.

Each has a GM, five players with a character each, and three foes. `--long-logs` adds two more.
"""

import json
import sys

import django

from tabletop import data_dir

data_dir.prepare()
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Token, User  # noqa: E402
from campaigns import play, seating  # noqa: E402
from campaigns.models import Campaign, Entry, Event, Receipt  # noqa: E402
from rules import engine  # noqa: E402
from tabletop.models import HostChoices  # noqa: E402
from tests.benchmarks.load import LOG_LENGTHS, PLAIN_ROLL  # noqa: E402
from tests.bots import command  # noqa: E402

FOLK = ("elf", "human", "angel", "demon", "mythic")


def send(campaign, user, type, /, **fields):
    with play.locked(campaign.pk) as store:
        seat = play.seat_of(store, user.pk)
        request = engine.read(campaign.game, seat, {"type": type, **fields})
        return [line.event for line in play.run(store, seat, request, announce=False)]


def bring(campaign, user, kind, ready_made):
    """Each table's sheets have names of their own, so that no table can reuse what was drawn for another."""
    sheet = campaign.game.sheet_type(kind).ready_made()[ready_made].dump()
    sheet["name"] += f" of {campaign.name}"
    return send(campaign, user, "sheet.create", kind=kind, sheet=sheet)[0].figures[0]


def make_table(number, log_length=0):
    gm = User.objects.create_user(f"gm-{number}")
    campaign = seating.found(gm, seating.NewCampaign(name=f"Table {number}", ruleset="black-christmas"))
    players = [seating.join(campaign.invite_code, None, seating.NewSeat(name=folk)).user for folk in FOLK]
    actors = [bring(campaign, p, "character", folk) for p, folk in zip(players, FOLK, strict=True)]
    send(campaign, gm, "scene.start", title="The grotto")
    foes = [bring(campaign, gm, "grinch", "shambler") for _ in range(3)]
    if log_length:
        play.send(campaign.pk, players[1].pk, command(actor=actors[1], **PLAIN_ROLL))
        lengthen(Campaign.objects.get(pk=campaign.pk), log_length)
    campaign.refresh_from_db()
    tokens = [Token.issue(user) for user in (gm, *players)]
    session = log_in(gm) if log_length else ""
    table = {"id": str(campaign.pk), "last": campaign.last_seq, "tokens": tokens, "session": session}
    return table | {"actors": actors, "foes": foes}


def log_in(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def lengthen(campaign, length):
    """Repeat the newest roll, with its receipt and its entry, until the log is that long."""
    numbers = range(campaign.last_seq + 1, length + 1)
    for model, changes in (
        (Event, lambda n: {"seq": n}),
        (Entry, lambda n: {"first": n, "last": n, "roll": f"r{n}-1"}),
        (Receipt, lambda n: {"first": n, "last": n, "command_id": command("")["id"]}),
    ):
        row = model.objects.filter(campaign=campaign).order_by("pk").values().last() | {"id": None}
        model.objects.bulk_create((model(**row | changes(n)) for n in numbers), batch_size=2000)
    Campaign.objects.filter(pk=campaign.pk).update(last_seq=length)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    HostChoices.change(daily_backups=0)  # it would be made while the first figures are taken
    play._announce = lambda *update: None  # nobody is listening yet
    count, long_logs = int(sys.argv[1]), LOG_LENGTHS if "--long-logs" in sys.argv else ()
    with transaction.atomic():
        tables = [make_table(number) for number in range(count)]
        tables += [make_table(f"of-{length}", length) for length in long_logs]
    connection.close()
    print(json.dumps(tables))
