"""Notes the template variables that are missing, which Django would draw as nothing.

A name that a template prints or gives to a tag must be there. It may be absent where the template only asks
about it (`if`, `for`, `firstof`, `|default`, `|yesno`), hands it on (`include`, `with`) or meets a None on
the way. Even then it must be a name that our Python or some template gives, so a misspelling is still found.
"""

import os
import re
import sys
from functools import cache
from pathlib import Path

import django
from django.template.base import Node, Variable, VariableDoesNotExist, VariableNode
from django.template.defaultfilters import default, yesno
from django.template.defaulttags import FirstOfNode, ForNode, IfNode, WithNode
from django.template.loader_tags import IncludeNode

# Names the file for the notes. The servers that a test starts inherit it.
NOTES = "TEST_MISSING_VARIABLES"
ROOT = Path(__file__).parent.parent
PACKAGES = ["accounts", "campaigns", "rules", "sheets", "tabletop"]
GIVEN_IN_A_TEMPLATE = re.compile(r"(\w+)=|\bas (\w+)|\bfor ([\w, ]+?) in\b")
DJANGO = str(Path(django.__file__).parent)

_resolve = Variable.resolve


def watch():
    Variable.resolve = resolve


def resolve(variable, context):
    try:
        return _resolve(variable, context)
    except VariableDoesNotExist as error:
        name, holder = error.params
        node = node_being_drawn()
        optional = holder is None or only_asks(node)
        if not (optional and (name.isdigit() or name in known_names())):
            note(node, variable)
        raise


def node_being_drawn():
    """Django does not tell a variable where it stands, so this looks among its callers."""
    frame = sys._getframe()
    while frame.f_code is not Node.render_annotated.__code__:
        frame = frame.f_back
    return frame.f_locals["self"]


def only_asks(node):
    if isinstance(node, VariableNode):
        return any(function in (default, yesno) for function, _ in node.filter_expression.filters)
    return isinstance(node, IfNode | ForNode | FirstOfNode | IncludeNode | WithNode)


def note(node, variable):
    if not node.origin.name.startswith(DJANGO):
        with Path(os.environ[NOTES]).open("a") as notes:
            print(f"{node.origin.template_name}:{node.token.lineno}: {variable} is missing", file=notes)


@cache
def known_names():
    texts = [file.read_text() for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    for file in (ROOT / "templates").rglob("*.html"):
        tags = " ".join(re.findall(r"{%.*?%}", file.read_text()))
        texts += ["".join(found) for found in GIVEN_IN_A_TEMPLATE.findall(tags)]
    text = " ".join(texts)
    keys = [phrase.replace(" ", "_") for phrase in re.findall(r'"([\w ]+)"', text)]  # made from phrases
    return {"forloop", *re.findall(r"\w+", text), *keys}


def take_notes():
    file = Path(os.environ[NOTES])
    lines = sorted(set(file.read_text().splitlines()))
    file.write_text("")
    return lines
