"""Erasing a campaign's long tables a little at a time, so that other tables can write meanwhile."""

import time

from campaigns import play, sql
from campaigns.models import Campaign, Entry, Event, Receipt, Record

BATCH = {Event: 300, Receipt: 300, Entry: 100, Record: 20}  # rows, each about as costly as a roll


def empty(campaign: Campaign) -> None:
    """Nobody may be able to reach it any more."""
    for model, size in BATCH.items():
        table = model._meta.db_table
        some = f"SELECT id FROM {table} WHERE campaign_id = %s LIMIT {size}"
        while True:
            began = time.monotonic()
            with play.writing():
                gone = sql.run(
                    f"DELETE FROM {table} WHERE id IN ({some}) RETURNING id", sql.uuid(campaign.pk)
                )
            if len(gone) < size:
                break
            time.sleep(min(0.05, time.monotonic() - began))  # a lock is not handed over in turn
