"""Checks scripts, styles and templates: `python -m tests.front_end.check [--format]`.

Every file is checked unless exempt.txt lists it. That list holds the files that are older than the checks.
It only shrinks: delete a file's line when you rewrite the file.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
BIOME, TSC = (ROOT / "node_modules/.bin" / name for name in ("biome", "tsc"))
DJLINT = Path(sys.executable).with_name("djlint")
EXEMPT = "tests/front_end/exempt.txt"


class FrontEnd:
    """Each check gives whether it passed, and prints what it found."""

    def __init__(self, root):
        self.root = root
        self.exempt = set((root / EXEMPT).read_text().split())

    def files(self, *patterns):
        found = {path.relative_to(self.root).as_posix() for each in patterns for path in self.root.glob(each)}
        return sorted(name for name in found if not name.startswith("static/vendor/"))

    def checked(self, *patterns):
        return [name for name in self.files(*patterns) if name not in self.exempt]

    def run(self, command, files):
        return not files or subprocess.call([*command, *files], cwd=self.root) == 0

    def exemptions(self):
        missing = sorted(name for name in self.exempt if not (self.root / name).is_file())
        for name in missing:
            print(f"{EXEMPT} lists {name}, which does not exist. Delete that line.")
        return not missing

    def biome(self, *options):
        files = self.checked("static/**/*.js", "static/**/*.css", "tests/front_end/**/*.[jt]s")
        return self.run([BIOME, "check", "--error-on-warnings", *options], files)

    def tsc(self):
        # tsc reports on whatever a checked file imports, so it reads a copy with the exempt files marked.
        with tempfile.TemporaryDirectory() as copy:
            for name in self.files("static/**/*.js", "static/**/*.ts", "tests/front_end/*.d.ts"):
                target = Path(copy, name)
                target.parent.mkdir(parents=True, exist_ok=True)
                mark = b"// @ts-nocheck\n" if name in self.exempt else b""
                target.write_bytes(mark + (self.root / name).read_bytes())
            shutil.copy(self.root / "tsconfig.json", copy)
            return subprocess.call([TSC], cwd=copy) == 0

    def djlint(self, mode="--check"):
        return self.run([DJLINT, "--lint", mode], self.checked("templates/**/*.html"))

    def node(self):
        return self.run(["node", "--test", "--test-reporter=dot"], self.files("tests/front_end/**/*.test.js"))

    def format(self):
        self.biome("--write")
        self.djlint("--reformat")

    def failures(self):
        checks = [self.exemptions, self.biome, self.tsc, self.djlint, self.node]
        return [check.__name__ for check in checks if not check()]


if __name__ == "__main__":
    if "--format" in sys.argv:
        FrontEnd(ROOT).format()
    elif failed := FrontEnd(ROOT).failures():
        sys.exit(f"Failed: {', '.join(failed)}. `make format` mends what is only layout.")
