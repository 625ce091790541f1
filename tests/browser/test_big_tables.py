from playwright.sync_api import expect

from tests.browser.people import connected, send


def test_open_rolls_that_outgrow_a_frame_reach_the_gm_and_a_later_visit_fetches_no_static_file(people):
    gm = people.gm("Firefly")
    crew = [
        send(gm, "sheet.create", kind="crew", sheet={"name": f"Hand {n}"})["figures"][0] for n in range(16)
    ]
    slices = []
    gm.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda text: slices.append('"slice"' in text[:20])),
    )
    table = gm.url
    gm.goto("/")
    gm.goto(table)
    fetched = "performance.getEntriesByType('resource').filter((r) => r.name.includes('/static/'))"
    sizes = connected(gm).evaluate(f"{fetched}.map((r) => [r.name, r.transferSize])")
    assert len(sizes) > 30
    assert [name for name, size in sizes if size] == []
    for actor in crew[:6]:
        send(gm, "firefly.frame", actor=actor)
    expect(gm.locator(".open-roll")).to_have_count(6)
    assert any(slices)
