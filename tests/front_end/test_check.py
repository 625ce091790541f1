"""Each check of the front end fails on a new file with a fault, and passes over an exempt one."""

import shutil

import pytest

from tests.front_end.check import BIOME, EXEMPT, ROOT, FrontEnd
from tests.servers import need

TYPED = "/** @param {number} n */\nexport const twice = (n) => n * 2;\n"
FAULTS = [
    ("biome", "static/js/new.js", "debugger;\n"),
    ("biome", "static/css/new.css", "p {\n  colour: red;\n}\n"),
    ("biome", "static/css/new.css", "p { color: red; margin: 0; }\n"),
    ("tsc", "static/js/new.js", "export const twice = (n) => n * 2;\n"),
    ("tsc", "static/games/new/game.js", TYPED + 'twice("2");\n'),
    ("djlint", "templates/new.html", '<img src="a.png">\n'),
    ("djlint", "templates/new.html", "<ul><li>One</li><li>Two</li></ul>\n"),
]


@pytest.fixture
def project(tmp_path):
    need(BIOME.exists() and shutil.which("node"), "the front end's checkers", "make lint")

    def with_files(files, exempt=()):
        for name in ["biome.json", "tsconfig.json", "package.json", "pyproject.toml"]:
            shutil.copy(ROOT / name, tmp_path)
        for name, text in {**files, "static/js/typed.js": TYPED, EXEMPT: "\n".join(exempt)}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return FrontEnd(tmp_path)

    return with_files


@pytest.mark.parametrize(("check", "name", "text"), FAULTS)
def test_a_fault_fails_its_check_unless_the_file_is_exempt(project, check, name, text):
    assert project({name: text}).failures() == [check]
    assert project({name: text}, exempt=[name]).failures() == []


def test_a_checked_script_may_import_an_exempt_one_and_is_still_checked(project):
    old = {"static/js/old.js": "export const half = (n) => n / 2 + unknown;"}
    new = 'import { half } from "./old.js";\n\nhalf(2);\n'
    assert project(old | {"static/js/new.js": new}, exempt=old).failures() == []
    assert project(old | {"static/js/new.js": new.replace("half", "halve")}, exempt=old).failures() == ["tsc"]


def test_an_exemption_of_a_file_that_is_gone_fails(project):
    assert project({}, exempt=["static/js/gone.js"]).failures() == ["exemptions"]


def test_a_failing_test_of_a_script_fails(project):
    failing = 'import test from "node:test";\n\ntest("it fails", () => Promise.reject());\n'
    assert project({"tests/front_end/new.test.js": failing}).failures() == ["node"]
