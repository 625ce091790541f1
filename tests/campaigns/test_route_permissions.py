"""Every route and method, asked for by the GM, a player, another player, a spectator and an outsider.

A new route fails here until its permission is stated. Whatever a route names belongs to the player.
test_command_permissions.py does the same for commands, and test_secrets.py for the sockets.
"""

import io
import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from PIL import Image

from accounts import resets
from accounts.models import Token, User
from campaigns import deleting
from campaigns.adventures import library as adventures
from campaigns.adventures import tables
from campaigns.pictures import files
from rules.features.pictures import encoding
from rules.game import View
from rules.model import Model
from sheets import library, portraits
from tests.bots import command
from tests.campaigns.seated import ROLES, Seated

GM, OWNER = {"gm"}, {"player"}
PLAYERS = {"gm", "player", "other"}
SEATED, ALL = PLAYERS | {"spectator"}, set(ROLES)
TABLE, API = "table/<id>/", "api/v1/campaigns/<id>/"


def routes(allowed, prefix, names):
    return {prefix + name.removeprefix("."): allowed for name in names.split()}


# A key with a method before it holds for just that method.
STATED = {
    **routes(ALL, "", ". healthz signup/ login/ logout/ api/ demo/<slug>/ join/<code>/ seat/<code>/"),
    **routes(ALL, "", "campaigns/new/ campaigns/import/ account/ account/delete/"),
    **routes(ALL, "", "recover/ reset/<code>/ account/password/ account/recovery-code/"),
    **routes(ALL, "", "api/v1/accounts/me/password/ join/<code>/ask/"),
    f"{TABLE}asking/": SEATED,
    **routes(OWNER, "", "account/tokens/<number>/revoke/ api/v1/tokens/<number>/"),
    **routes(
        SEATED, TABLE, ". panel/<name>/ preview/ seats/ log/ night/<night>/ export/ log.md log.html map/"
    ),
    **routes(SEATED, TABLE, "maps/<key>/picture/ socket/ sheets/<figure>/home/ sheets/<figure>/as/<form>/"),
    **routes(SEATED, TABLE, "search/ greeting/"),
    **routes(SEATED, API, "search/"),
    **routes(SEATED, TABLE, "notices/ notices/push/ notices/looking/"),
    **routes(GM, TABLE, "notices/discord/"),
    **routes(SEATED, TABLE, "dice/ dice/<seq>/"),
    **routes(PLAYERS, TABLE, "pictures/ paste/ library/"),
    **routes(OWNER, TABLE, "library/<sheet>/ pictures/<key>/"),
    **routes(GM, TABLE, "invite/ archive/ imported/ delete/ erase/ restore/"),
    **routes(
        ALL, "library/", ". add/ new/<slug>/<kind>/ blank/<slug>/<kind>/ paste/ paste/preview/ paste/file/"
    ),
    **routes(OWNER, "library/<id>/", ". edit/ duplicate/ delete/ restore/ as/<form>/ bring/"),
    **routes(OWNER, "library/<id>/", "portrait/ portrait/pick/"),
    **routes(ALL, "api/v1/", "accounts/ accounts/me/delete/ tokens/ campaigns/ campaigns/import/ schema/"),
    **routes(ALL, "api/v1/", "invites/<code>/join/ sheets/ rulesets/"),
    **routes(ALL, "api/v1/rulesets/<slug>/", "resolve/ odds/ read-sheet/"),
    **routes(OWNER, "api/v1/sheets/<id>/", ". edits/ restore/ json/ text/"),
    **routes(SEATED, API, ". commands/ events/ seats/ rolls/ sheets/ sheets/<figure>/ log.md log.html map/"),
    **routes(SEATED, API, "maps/<key>/picture/ views/<name>/"),
    **routes(PLAYERS, API, "pictures/"),
    **routes(OWNER, API, "pictures/<key>/"),
    **routes(GM, API, "archive/ restore/ erase/"),
    **routes(GM, TABLE, "music/ music/<key>/ maps/import/ adventure/ adventure/shipped/<index>/"),
    **routes(GM, TABLE, "adventure/library/ adventure/library/<adventure>/"),
    **routes(GM, API, "music/ music/<key>/ maps/import/ adventure/ scenes/"),
    "library/adventures/": ALL,
    # None of these five is the server's host.
    **routes(set(), "host/", ". link/<code>/ friends/ signups/ backups/ backups/daily/ backups/file/<file>/"),
    **routes(set(), "host/", "friends/alarm/ accounts/ accounts/<user>/reset/ accounts/<user>/host/"),
    **routes(GM, "library/adventures/<id>/", ". bring/ delete/ restore/"),
    f"PATCH {API}": GM,
    f"DELETE {API}": GM,
    f"POST {API}sheets/": PLAYERS,
    f"PATCH {API}sheets/<figure>/": GM | OWNER,
    f"DELETE {API}sheets/<figure>/": GM | OWNER,
}
EDIT = {"path": "notes", "value": "Mine", "expected": ""}


def every_route(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        yield from every_route(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


class House(Seated):
    def __init__(self):
        super().__init__("black-christmas")
        player, game = self.users["player"], self.campaign.game
        self.tokens = {role: Token.issue(user) for role, user in self.users.items()}
        self.locked_out = User.objects.create_user("locked-out")
        self.client = Client(headers={"Host": "localhost"})  # one for all: making one reads every static file
        self.send("gm", "seat.relink", seat=self.seats["other"])  # so that it takes an account's seat
        self.send("gm", "night.start")
        self.map = self.send("gm", "map.create")[0]["map"]
        self.send("gm", "map.show", map=self.map)
        Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
        portrait = portraits.carried(encoding.reencode(picture.getvalue()).data)
        self.kept = library.add(player, game, game.sheets[0](), portrait=portrait)
        self.picture = files.keep(self.campaign, self.seats["player"], encoding.reencode(picture.getvalue()))
        self.music = files.keep(self.campaign, "s1", encoding.Encoded(b"OggS", "ogg", 0, 0))
        self.send("gm", "scene.prepare", title="Vault")
        self.adventure = adventures.keep(self.users["gm"], tables.take(self.campaign.seats.get(key="s1"), []))
        self.roll = self.send("player", "chat", text="/roll d6")[0]["seq"]
        self.bodies = {
            API: {"name": "Renamed"},
            f"{API}commands/": command("chat", text="hello"),
            f"{API}sheets/": {"kind": "character"},
            f"{API}sheets/<figure>/": EDIT,
            "api/v1/sheets/<id>/": {"sheet": {}},
            "api/v1/sheets/<id>/edits/": {"type": "sheet.edit", **EDIT},
            "library/<id>/edit/": {"type": "sheet.edit", **EDIT},
        }

    def url(self, route):
        if route.startswith("reset/"):
            return resets.issue(self.locked_out)
        link = self.campaign.seats.get(key=self.seats["other"]).link_code
        values = {
            "id": self.campaign.pk if route.startswith((TABLE, API)) else self.kept.pk,
            "code": link if route.startswith("seat/") else self.campaign.invite_code,
            "key": self.map if "maps/" in route else self.picture.key,
            "number": self.users["player"].tokens.first().pk,
            "sheet": self.kept.pk,
            "figure": self.things["figure"],
        }
        values |= {"key": self.music.key} if "music/" in route else {}
        values |= {"id": self.adventure.pk} if route.startswith("library/adventures/") else {}
        values |= {
            "adventure": self.adventure.pk,
            "index": 0,
            "user": self.users["player"].pk,
            "file": "backup.zip",
            "seq": self.roll,
            "slug": "black-christmas",
            "kind": "character",
            "name": "party",
            "night": 1,
            "form": "json",
        }
        return "/" + re.sub(r"<(\w+)>", lambda found: str(values[found[1]]), route) + "?for=portrait"

    def prepare(self, route):
        if route.endswith(("restore/", "erase/")):
            deleting.delete(self.campaign.pk, self.users["gm"])
            library.delete(self.users["player"], self.kept.pk)

    def status(self, role, method, route):
        """Nothing is kept."""
        with transaction.atomic():
            self.prepare(route)
            client = self.client
            client.cookies.clear()
            if route.startswith("api/v1/"):
                client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.tokens[role]}"
            else:
                client.force_login(self.users[role])
            if route.startswith("api/v1/") or route in self.bodies:
                ask = getattr(client, method.lower())
                body = {} if method == "GET" else {"data": self.bodies.get(route, {})}
                response = ask(self.url(route), content_type="application/json", **body)
            else:
                form = f"table={self.campaign.pk}&password={role}"
                response = client.generic(method, self.url(route), form, "application/x-www-form-urlencoded")
            transaction.set_rollback(True)
        return response.status_code


def test_every_route_has_a_stated_permission():
    assert sorted(every_route(get_resolver().url_patterns)) == sorted(key for key in STATED if " " not in key)


@pytest.mark.django_db
def test_each_route_lets_through_just_those_it_is_for(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(
        "shutil.rmtree", lambda *args, **kwargs: None
    )  # a rollback would not bring files back
    monkeypatch.setattr(tables.IMPORTS, "spend", lambda key: None)  # every method of every route is tried
    house, wrong = House(), {}
    monkeypatch.setattr(type(house.campaign.game), "views", {"party": View(Model, lambda look: Model())})
    for route in every_route(get_resolver().url_patterns):
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            if house.status("player", method, route) == 405:
                continue
            statuses = {role: house.status(role, method, route) for role in ROLES}
            let_through = {role for role, status in statuses.items() if status not in (401, 403, 404)}
            if let_through != STATED.get(f"{method} {route}", STATED[route]) or max(statuses.values()) >= 500:
                wrong[f"{method} {route}"] = statuses
    assert wrong == {}
