"""The launcher that runs here. Windows' is untried."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.servers import ROOT, Process, wait_until

UNWANTED = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "__pycache__")


def program(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_the_launcher_installs_a_fresh_download_and_opens_the_hosts_link(tmp_path):
    download, tools = shutil.copytree(ROOT, tmp_path / "My games/tabletop", ignore=UNWANTED), tmp_path / "bin"
    tools.mkdir()  # the whole PATH, so that it must fetch a uv of its own
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    (tools / "dirname").symlink_to(shutil.which("dirname"))
    (tools / "basename").symlink_to(shutil.which("basename"))
    (tools / "sh").symlink_to(shutil.which("sh"))
    opened = tmp_path / "opened"
    env = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "TABLETOP_"))}
    env |= {"PATH": str(tools), "BROWSER": str(program(tmp_path / "browser", f'echo "$1" > "{opened}"'))}

    launcher = Process(tmp_path)
    arguments = ["--port", str(launcher.port), "--data-dir", tmp_path / "data"]
    try:
        launcher.launch(
            [download / "start-mac.command", *arguments],  # which runs start-linux.sh
            cwd=tmp_path,
            env=env,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # `nohup` would have it ignored
        )
        link = wait_until(lambda: opened.exists() and opened.read_text().strip(), "a browser")
        assert link in launcher.output
        with httpx.Client(follow_redirects=True, timeout=30) as browser:
            assert "Hosting" in browser.get(link).text
    finally:
        with suppress(ProcessLookupError):
            os.killpg(launcher.process.pid, signal.SIGHUP)  # as closing its window does
        launcher.process.wait()


def test_started_with_no_window_the_launcher_asks_for_one(tmp_path):
    program(tmp_path / "x-terminal-emulator", 'echo "$@"')
    env = {"PATH": f"{tmp_path}:{os.defpath}", "DISPLAY": ":0"}
    asked = subprocess.run([ROOT / "start-linux.sh"], env=env, capture_output=True, text=True, timeout=30)
    assert asked.stdout == f"-e {ROOT}/start-linux.sh\n"
