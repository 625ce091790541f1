"""No install of the manual needs a compiler. uv's resolver stands in for the machines that are not here."""

import os
import subprocess
import sys
import tomllib

import pytest
from uv import find_uv_bin

from tests.bots import Cast, command
from tests.servers import ROOT, Server

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
MACHINES = {
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": PYTHONS[1:],  # PyYAML has no wheel for 3.11 there
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
}


def uv(*args):
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0"}
    return subprocess.run([find_uv_bin(), *args], cwd=ROOT, env=env, capture_output=True, text=True)


def install(listed, machine, python, *options):
    where = ["--python-platform", machine, "--python-version", python, "--target", listed.parent / "nowhere"]
    return uv("pip", "install", "--dry-run", "--only-binary", ":all:", "-r", listed, *where, *options)


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    file = tmp_path_factory.mktemp("locked") / "pylock.toml"
    assert uv("export", "--frozen", "--no-emit-project", "--output-file", file).returncode == 0
    return file


@pytest.mark.parametrize("machine", MACHINES)
def test_make_install_and_the_launchers_need_only_wheels(locked, machine):
    for python in MACHINES[machine]:
        done = install(locked, machine, python, "--offline")
        assert done.returncode == 0, f"Python {python}: {done.stderr}"
        assert ("psycopg-binary" in done.stderr) == (machine != "aarch64-pc-windows-msvc")


def test_the_check_notices_a_missing_wheel(locked):
    assert "no binary distribution" in install(locked, "aarch64-pc-windows-msvc", "3.11", "--offline").stderr


@pytest.mark.parametrize("machine", MACHINES)
def test_an_install_with_pip_needs_only_wheels(tmp_path, machine):
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (tmp_path / "wanted.txt").write_text("\n".join(wanted))
    done = install(tmp_path / "wanted.txt", machine, MACHINES[machine][-1])
    assert done.returncode == 0, done.stderr


def test_sockets_work_on_the_older_autobahn_that_macs_and_windows_get(tmp_path):
    older = tmp_path / "older"
    done = uv("pip", "install", "--no-deps", "--python", sys.executable, "--target", older, "autobahn<25")
    assert done.returncode == 0, done.stderr
    with Server(tmp_path / "data", PYTHONPATH=str(older)) as server, Cast(server).gm.socket() as socket:
        assert socket.answer(command("chat", text="🎄" * 10_000))["type"] == "ack"
        assert socket.events[-1]["text"] == "🎄" * 10_000
        assert list(older.glob("autobahn/websocket/__pycache__/protocol.*")), "it ran the other one"
        assert "Traceback" not in server.output
