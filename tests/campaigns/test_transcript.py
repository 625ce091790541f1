"""The log as Markdown, and as a page."""

import re
from html import unescape

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.archive.transcript import _plain
from tests.campaigns.mid_play import bring, get, stop_mid_play

HOSTILE = "<img src=x onerror=alert(1)> **bold** [link](http://example.org) </head><!-- lines --> <button>"


@given(st.lists(st.sampled_from([*"\\`*_[]()<>#|~&!-+=:.)1a \n", "    ", "amp;", "12", "---"])).map("".join))
@example("1. one\n12) two\n\n# three\n===\n> four\n```")
def test_markdown_shows_any_text_as_that_text(text):
    html = MarkdownIt("js-default").render(f"- `20:14` x{_plain(text)}\n")
    inside = re.fullmatch(r"<ul>\n<li><code>20:14</code> x(.*)</li>\n</ul>\n", html, re.S)[1]
    assert "<" not in inside.replace("<br>", "")
    assert unescape(inside).split("<br>\n") == ([line.strip() for line in text.strip().splitlines()] or [""])


def test_each_taker_gets_the_log_that_they_may_see(server):
    cast, _ = stop_mid_play(server, "black-christmas")
    for file in ("log.md", "log.html"):
        gm, player = (get(bot, file).text for bot in (cast.gm, cast.player))
        assert ("behind the screen" in gm, "under the mat" in gm) == (True, False)
        assert ("behind the screen" in player, "under the mat" in player) == (False, True)
        assert cast.outsider.request("GET", f"campaigns/{cast.id}/{file}").status_code == 404


def test_text_stays_text_in_both_and_in_the_file_name(cast):
    cast.gm.send("campaign.rename", name='Zoë\'s "</title>"\r\n宁/..')
    cast.player.say(HOSTILE)
    markdown, page = get(cast.gm, "log.md"), get(cast.gm, "log.html").text
    assert "filename*=utf-8''zo%C3%ABs-title-%E5%AE%81-" in markdown.headers["Content-Disposition"]
    html = MarkdownIt("commonmark").render(markdown.text)
    assert HOSTILE in unescape(html) and not re.search("<(img|button|a|script)[ >]", html)
    # The page draws chat's own emphasis and links, as the table does.
    assert HOSTILE in unescape(page) and not re.search("<(img|button|script)[ >]", page)
    assert re.findall('<a href="(.*?)"', page) == ["http://example.org"]
    assert "/static/" not in re.sub("<style>.*</style>", "", page, flags=re.S)


def test_a_night_can_be_taken_alone_and_what_was_undone_is_marked(cast):
    cast.gm.say("Before the game")
    elf = bring(cast.player, "character", "elf")
    cast.gm.send("scene.start", title="The grotto")
    cast.player.send("sheet.edit", figure=elf, path="name", value="Holly", expected="Juniper Sprocket")
    cast.player.send("undo")
    night = get(cast.gm, "log.md?night=1&everything=true").text
    assert "## Game 1 · " in night and "Before the game" not in night
    assert "“Holly”. *(taken back)*" in night and "(taken back)" not in get(cast.gm, "log.md").text
    assert cast.gm.request("GET", f"campaigns/{cast.id}/log.md?night=2").status_code == 404
