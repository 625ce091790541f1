"""An installed Tabletop serves its pages from any folder."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest
from uv import find_uv_bin

from tests.servers import ROOT, Process, Server, need


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Installed(Process):
    def __init__(self, folder, source):
        super().__init__(folder)
        self.venv = self.folder / "venv"
        run(sys.executable, "-m", "venv", self.venv)
        run(self.venv / "bin/pip", "install", "--no-deps", source)
        # The libraries are borrowed from this environment; its link to the checkout is not followed.
        [packages] = self.venv.glob("lib/*/site-packages")
        (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def start(self):
        env = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        return self.launch(
            [self.venv / "bin/tabletop", "serve", "--port", str(self.port)], cwd=self.folder, env=env
        )


def wheel(folder):
    run(find_uv_bin(), "build", "--quiet", "--out-dir", folder, ROOT)
    return next(Path(folder).glob("*.whl"))


def repository(folder):
    need((ROOT / ".git").exists(), "a git checkout", "clone the project with git")
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_tabletop_serves_its_templates_and_static_files(tmp_path, source):
    with Installed(tmp_path, source(tmp_path / "dist")) as installed:
        url = f"http://127.0.0.1:{installed.port}"
        files = re.findall(r'"(/static/[^"]*[^"/])"', httpx.get(url, timeout=30).text)
        assert {httpx.get(url + file).status_code for file in [*files, "/static/js/table.js"]} == {200}
        assert len(files) > 3
        assert f"ready at {url}/" in installed.output
        assert list(tmp_path.rglob("tabletop.sqlite3"))


def test_a_port_in_use_is_named(server, tmp_path):
    second = Server(tmp_path)
    second.port, second.answers = server.port, lambda: False
    with pytest.raises(AssertionError, match="pick another with --port"):
        second.start()
