"""The site may live under a path, so nothing may write an address from the root."""

import re

import pytest

from tests.servers import ROOT

FIRST_WORDS = "static|api|ws|table|library|account|campaigns|join|seat|login|logout|signup|demo|host|reset"
RULES = {
    "html": r"""[\w-]+=["']/(?![/\s])(?!(?:roll|gmroll|w|me)\b)|url\(["']?/(?!/)""",
    "css": r"""url\(["']?/(?!/)|@import ["']/""",
    "json": r'"/',
    "js": rf"""["'`]/(?:{FIRST_WORDS})[/"'`]"""
    r"""|(?:fetch|import|from|URL|post|open|register|openWindow|assign|href|src|location)[ (=:]+["'`]/""",
    "py": r"""(?:[rR]edirect\w*|build_absolute_uri|link)\((?:request, )?f?["']/"""
    rf"""|(?:href|src|action|url)=\\?f?["']/|f"/(?:{FIRST_WORDS})/"""
    r"""|request\.path(?:\.startswith\(| [!=]= )"/""",
}
FOLDERS = ["templates", "static", "accounts", "campaigns", "rules", "sheets", "tabletop"]


def test_no_template_style_script_or_redirect_writes_an_address_from_the_root():
    found = [
        f"{file.relative_to(ROOT)}:{number}: {line.strip()[:120]}"
        for folder in FOLDERS
        for kind, rule in RULES.items()
        for file in (ROOT / folder).rglob(f"*.{kind}")
        if "vendor" not in file.parts
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if re.search(rule, line)
    ]
    assert found == [], "use {% url %}, {% static %}, reverse() or a relative address"


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("html", '<a href="/">'),
        ("html", '<form hx-post="/table/x/">'),
        ("css", "background: url(/static/x.svg)"),
        ("json", '"scope": "/"'),
        ("js", "fetch(`/anything/${id}`)"),
        ("js", 'const where = "/static/js/x.js";'),
        ("js", 'location.href = "/";'),
        ("py", 'return redirect("/")'),
        ("py", 'addresses.link(request, f"/seat/{code}/")'),
        ("py", 'request.path.startswith("/api/")'),
    ],
)
def test_the_check_knows_an_address_from_the_root(kind, line):
    assert re.search(RULES[kind], line)
