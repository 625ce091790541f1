"""A campaign in the test database, played through the write path with no server."""

from accounts.models import User
from campaigns import play, seating
from tests.bots import command

ROLES = ("gm", "player", "other", "spectator", "outsider")


class Seated:
    """A table of one game with the standing cast, where the player has one of everything."""

    def __init__(self, slug):
        self.users = {role: User.objects.create_user(role, password=role) for role in ROLES}
        self.campaign = seating.found(self.users["gm"], seating.NewCampaign(name="Test", ruleset=slug))
        self.seats = {role: self.join(role) for role in ("player", "other", "spectator")}
        kind = self.campaign.game.sheets[0]
        figure, other = (self.sheet(role, kind) for role in ("player", "other"))
        self.things = {"seat": self.seats["player"], "target": other, "to": other, "figures": [figure]}
        self.things |= {"figure": figure, "actor": figure}

    def join(self, role):
        wanted = seating.NewSeat(name=role, role="spectator" if role == "spectator" else "player")
        return seating.join(self.campaign.invite_code, self.users[role], wanted).key

    def sheet(self, role, kind):
        made = self.send(role, "sheet.create", kind=kind.kind, ready_made=next(iter(kind.ready_made())))
        return made[0]["figures"][0]

    def send(self, role, type, /, **fields):
        return play.send(self.campaign.pk, self.users[role].pk, command(type, **fields))
