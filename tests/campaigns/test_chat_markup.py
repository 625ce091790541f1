import re

import pytest

from campaigns.chat_markup import to_html
from rules.features.chat.events import Said
from rules.features.chat.inline_rolls import InlineRoll

LINK = '<a href="https://example.org/a_b_c" target="_blank" rel="noopener noreferrer">'


def drawn(text, *rolls):
    return to_html(Said(line="", text=text, rolls=list(rolls))).strip()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b** ~~c~~", "<p><em>a</em> <strong>b</strong> <s>c</s></p>"),
        ("one\ntwo\n\nthree", "<p>one\ntwo</p>\n<p>three</p>"),
        ("> said", "<blockquote>\n<p>said</p>\n</blockquote>"),
        (">_<", "<p>&gt;_&lt;</p>"),
        ("see https://example.org/a_b_c.", f"<p>see {LINK}https://example.org/a_b_c</a>.</p>"),
        ("![x](https://example.org/a_b_c)", f"<p>!{LINK}x</a></p>"),
        ("<img src=x> &amp;", "<p>&lt;img src=x&gt; &amp;amp;</p>"),
        ("[x](javascript:alert(1)) [y](/logout/)", "<p>[x](javascript:alert(1)) [y](/logout/)</p>"),
        ("# 1. - not markup\n[a]: b", "<p># 1. - not markup\n[a]: b</p>"),
    ],
)
def test_chat_has_a_little_markup_and_the_rest_stays_text(text, html):
    assert drawn(text) == html


@pytest.mark.parametrize("start", ["> " * 100, ">" * 100, "[" * 100, "*" * 100, " " * 100])
def test_no_nesting_swallows_words(start):
    assert "word" in drawn(f"{start}word")


@pytest.mark.parametrize(
    "text", ["a [[d6]] b", "`[[d6]]`", '[a](https://example.org "[[d6]]")', "", "\U0010ff00 [[d6]]"]
)
def test_a_roll_is_drawn_once_wherever_it_was_typed(text):
    html = drawn(text, InlineRoll(typed="[[d6]]", formula="1d6", dice=[], total=4))
    assert re.findall(r"<b>(\d)</b>", html) == ["4"]
