import pytest
from django.utils.html import escape

from tests.markup import UNRULY, faults_in

PLACES = ["<p>{}</p>", '<p title="{}"></p>', "<p title='{}'></p>"]


@pytest.mark.parametrize("place", PLACES)
def test_a_users_text_is_a_fault_unless_it_is_escaped(place):
    assert "became markup" in faults_in(place.format(UNRULY))[0]
    assert faults_in(place.format(escape(UNRULY))) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<div><br>", "<div> is never closed"),
        ("<b><i></b></i>", "</b> does not close"),
        ('<hr id="a"><hr id="a">', "the id a"),
        ('<hr class="a" class="b">', "given twice"),
        ("&lt;object object at 0x7f&gt;", "Python object"),
    ],
)
def test_each_fault_of_markup_is_named(html, fault):
    assert fault in faults_in(html)[0]
