import httpx
import pytest
from django.template import Context, Template

from tests.missing_variables import take_notes
from tests.servers import Server

CONTEXT = {"figure": {"name": "Zoë"}, "target": None}


@pytest.mark.parametrize(
    "source",
    [
        "{{ title }}",
        "{{ figure.title }}",
        "{{ figure.title|upper }}",
        "{% if figure %}{{ figure.title }}{% endif %}",
        "{% static title %}",
        "{% if figure.nmae %}{% endif %}",
        "{% if figure and not figuer %}{% endif %}",
        "{% for each in figuers %}{% endfor %}",
        "{{ figure.nmae|default:'Nobody' }}",
        "{% with name=figure.nmae %}{% endwith %}",
        "{{ target.nmae }}",
    ],
)
def test_a_missing_or_misspelt_variable_is_noted(source):
    Template(source).render(Context(CONTEXT))
    assert len(take_notes()) == 1


@pytest.mark.parametrize(
    "source",
    [
        "{{ figure.name }}",
        "{% if title %}{{ title }}{% endif %}",
        "{% for each in figures %}{% endfor %}",
        "{{ figure.title|default:'Nobody' }}",
        "{% with name=title %}{% endwith %}",
        "{{ target.name }}",
    ],
)
def test_a_template_may_ask_about_a_name_that_is_absent(source):
    Template(source).render(Context(CONTEXT))
    assert take_notes() == []


def test_a_variable_that_is_missing_in_a_server_is_noted(tmp_path):
    (tmp_path / "tabletop").mkdir()
    (tmp_path / "tabletop/front.html").write_text("<p>\n{{ greeting }}")
    (tmp_path / "other_templates.py").write_text(
        f"from tests.settings import *\nTEMPLATES[0]['DIRS'].insert(0, {str(tmp_path)!r})"
    )
    with Server(tmp_path, DJANGO_SETTINGS_MODULE="other_templates", PYTHONPATH=str(tmp_path)) as server:
        httpx.get(server.url, timeout=60)
    assert take_notes() == ["tabletop/front.html:2: greeting is missing"]
