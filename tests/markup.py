"""What is wrong with a piece of HTML that a browser would mend, or obey, in silence."""

import re
from html.parser import HTMLParser

# Give this as a user's text. Unescaped, it makes an element or an attribute of that name.
UNRULY = """Zoë" injected ' injected <injected>宁"""
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
PYTHON = re.compile(r"<(function|bound method|generator|class) | object at 0x")


class Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open, self.ids, self.faults = [], set(), []

    def handle_starttag(self, tag, attributes):
        self.handle_startendtag(tag, attributes)
        if tag not in VOID:
            self.open.append(tag)

    def handle_startendtag(self, tag, attributes):
        names, id = [name for name, _ in attributes], dict(attributes).get("id")
        if "injected" in (tag, *names):
            self.faults.append(f"a user's text became markup: {self.get_starttag_text()}")
        elif len(set(names)) < len(names):
            self.faults.append(f"an attribute is given twice: {self.get_starttag_text()}")
        if id in self.ids:
            self.faults.append(f"two elements have the id {id}")
        if id:
            self.ids.add(id)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()
        else:
            self.faults.append(f"</{tag}> does not close the innermost of {self.open}")

    def handle_data(self, text):
        if PYTHON.search(text):
            self.faults.append(f"a Python object is shown: {text}")


def faults_in(html):
    markup = Markup()
    markup.feed(html)
    markup.close()
    return markup.faults + [f"<{tag}> is never closed" for tag in markup.open]
