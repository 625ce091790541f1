"""Taking prepared scenes from a table as an adventure, and adding one to a table."""

from contextlib import suppress

from accounts import limits
from campaigns import play
from campaigns.adventures.files import Contents, check_size
from campaigns.models import Seat, Upload
from campaigns.pictures import files
from campaigns.store import open_table
from rules.engine import Request
from rules.errors import Forbidden, Malformed, Unknown
from rules.features.pictures.encoding import Encoded
from rules.features.preparing import adventures, records
from rules.features.preparing.commands import AdventureChanged

IMPORTS = limits.Limit("adventures", burst=30, per_minute=6)


def check_gm(seat: Seat) -> None:
    if not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may see or add prepared scenes.")


def take(seat: Seat, chosen: list[str]) -> Contents:
    """These scenes in their order or, with none chosen, all."""
    check_gm(seat)
    table = open_table(seat.campaign)
    for id in chosen:
        records.find_scene(table, id)
    scenes = [scene for scene in records.scenes_in_order(table) if scene.id in chosen or not chosen]
    if not scenes:
        raise Unknown("No scene is prepared yet, so there is no adventure to take.")
    found = adventures.gather(table, scenes)
    homes = [record for record in found if isinstance(record, records.Adventure)]
    whole = len(homes) == 1 and all(scene.adventure for scene in scenes)
    loose = scenes[0].title if len(scenes) == 1 else seat.campaign.name[:60].strip()
    title = homes[0].title if whole else loose
    rows = list(seat.campaign.uploads.filter(key__in=files.used_by(found)).order_by("pk"))
    check_size(sum(row.size for row in rows))
    uploads = {}
    for row in rows:
        with suppress(FileNotFoundError):
            uploads[row.key] = Encoded(row.read(), row.format, row.width, row.height)
    return Contents(title, table.game, found, uploads)


def add(seat: Seat, contents: Contents, announce: bool = True) -> list[str]:
    """All of it, or nothing. Returns the ids of the adventures that it made."""
    check_gm(seat)
    if contents.game is not seat.campaign.game:
        raise Malformed(f"That adventure is for {contents.game.name}, not {seat.campaign.game.name}.")
    kept: dict[str, Upload] = {}
    try:
        # Each file is stored in a short transaction of its own, so that no other table waits for them all.
        for key, upload in contents.uploads.items():
            kept[key] = files.keep(seat.campaign, seat.key, upload)
        keys = {key: upload.key for key, upload in kept.items()}
        command = adventures.AddAdventure(title=contents.title, contents=contents.records, uploads=keys)
        with play.locked(seat.campaign_id) as store:
            check_gm(store.seats[seat.key])  # again, since reading the file took a while
            lines = play.run(store, play.seat_of(store, seat.user_id), Request(command), announce=announce)
    except BaseException:
        for row in kept.values():
            row.delete()
        raise
    return [line.event.adventure for line in lines if isinstance(line.event, AdventureChanged)]
