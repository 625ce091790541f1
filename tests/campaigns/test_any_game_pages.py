"""Every kind of field, named and filled in with unruly text, on every page that draws it."""

from campaigns import drawing
from campaigns.store import open_table
from rules.games.any_game.layouts import KINDS
from rules.panels import Look
from sheets import library
from tests.campaigns.seated import Seated
from tests.markup import UNRULY, faults_in

SECTIONS = [{"id": "s", "name": UNRULY, "on": "character"}]
FIELDS = [
    {"id": kind, "kind": kind, "name": f"{UNRULY} {kind}", "hint": UNRULY, "section": "s", "shown": "public"}
    | {"notation": f"d6 # {UNRULY}"}
    for kind in KINDS
]
LAYOUT = {"name": UNRULY, "sections": SECTIONS, "fields": FIELDS, "outcomes": [{"id": "o", "name": UNRULY}]}
ENTRIES = [
    {"id": "text", "text": UNRULY},
    {"id": "list", "items": [{"id": "i", "name": UNRULY, "note": UNRULY, "notation": UNRULY}]},
    {"id": "gone", "name": UNRULY, "text": UNRULY},
]


def test_a_designs_words_stay_text_at_the_table_in_the_library_and_on_paper(db, client):
    table, pages = Seated("any-game"), []
    game, gm = table.campaign.game, table.users["gm"]
    client.force_login(gm)
    table.send("gm", "any-game.name_pool", name=UNRULY)
    for kind, data in {"design": LAYOUT, "character": {"layout": LAYOUT, "entries": ENTRIES}}.items():
        figure = table.send("gm", "sheet.create", kind=kind, sheet=data)[0]["figures"][0]
        now = open_table(type(table.campaign).objects.get(pk=table.campaign.pk))
        for seat in now.seats():
            look = Look(now, seat.viewer, {"figure": figure, "move": "roll"})
            own = [panel for panel in drawing.panels_for(look) if panel in game.panels or panel.pushed]
            pages += [drawing.draw(panel, look) for panel in own]
        row = library.add(gm, game, now.figure(figure).sheet)
        for address in (f"/library/{row.pk}/", f"/library/{row.pk}/as/print/"):
            response = client.get(address)
            assert response.status_code == 200
            pages.append(response.content.decode())
    assert [fault for page in pages for fault in faults_in(page)] == []
    assert sum("&lt;injected&gt;" in page for page in pages) > 20
