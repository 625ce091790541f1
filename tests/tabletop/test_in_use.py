import subprocess
import sys
from contextlib import contextmanager

from tests.servers import ROOT

HOLD = """
import sys
from pathlib import Path
from django.conf import settings
from django.core.management import CommandError
from tabletop.backups import in_use

settings.configure(DATA_DIR=Path(sys.argv[1]))
try:
    getattr(in_use, sys.argv[2])()
except CommandError as refusal:
    print(refusal, flush=True)
else:
    print("held", flush=True)
    input()
"""


@contextmanager
def used(folder, by):
    """Gives what another process is told when it asks for the lock, and kills it afterwards."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLD, folder, by], cwd=ROOT, **pipes) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def test_servers_share_a_folder_a_restore_has_it_alone_and_a_killed_process_lets_go(tmp_path):
    with used(tmp_path, "by_a_server") as one, used(tmp_path, "by_a_server") as two:
        assert one == two == "held"
        with used(tmp_path, "by_a_restore") as restore:
            assert "A server is running" in restore
    with used(tmp_path, "by_a_restore") as restore, used(tmp_path, "by_a_server") as server:
        assert restore == "held"
        assert "A restore is at work" in server
    with used(tmp_path, "by_a_server") as server:
        assert server == "held"
