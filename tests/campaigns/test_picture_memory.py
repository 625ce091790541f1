"""What reading a picture does to the server's memory. Each trial has a process of its own."""

import subprocess
import sys

import pytest
from PIL import Image

from tests import pictures
from tests.servers import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

PIXELS = 4000 * 3000
START = """
import gc, re, resource, sys
from pathlib import Path
from rules.errors import Refusal
from rules.features.pictures.encoding import reencode

def memory(name):
    return int(re.search(name + r":\\s+(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024

def refusal():
    try:
        reencode(data, 200)
    except Refusal as refused:
        return refused

gc.disable()
data, before = sys.stdin.buffer.read(), memory("VmRSS")
"""


def printed(script, data):
    done = subprocess.run([sys.executable, "-c", START + script], input=data, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().split()


@pytest.fixture(scope="module")
def webp():
    return pictures.saved(Image.new("RGBA", (4000, 3000), (9, 9, 9, 9)), "WEBP", lossless=True, method=0)


def test_a_refusal_keeps_none_of_the_pixels_that_were_read():
    script = "kept = [refusal() for _ in range(4)]; print(kept[-1].code, memory('VmRSS') - before)"
    code, grown = printed(script, pictures.plain(pictures.FLOOR, (4000, 3000))[:-500])
    assert code == "malformed" and int(grown) < 2 * PIXELS  # one copy is 4 bytes a pixel


def test_a_webp_is_in_memory_four_times_at_most_and_then_not_at_all(webp):
    script = "print(refusal(), memory('VmHWM') - before, memory('VmRSS') - before)"
    refused, peak, after = printed(script, webp)
    assert refused == "None" and int(peak) < 18 * PIXELS and int(after) < 2 * PIXELS


def test_a_good_picture_is_never_called_damaged_for_want_of_memory(webp):
    script = f"""
for bytes_a_pixel in (2, 6, 10, 14, 40):
    resource.setrlimit(resource.RLIMIT_AS, (memory("VmSize") + bytes_a_pixel * {PIXELS}, -1))
    print(getattr(refusal(), "status", "read"))
"""
    assert printed(script, webp) == ["503"] * 4 + ["read"]
