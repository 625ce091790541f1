"""Pictures that are cut short on the disk, or that a print shop or an editor has saved."""

import io
import itertools
import json
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor

from PIL import Image, PngImagePlugin

from campaigns.pictures.masking import PAPER_COLOUR
from tests import pictures
from tests.bots import Bot
from tests.campaigns.mid_play import get, import_to, send_archive, unzipped, upload


def test_a_cut_short_map_is_blank_for_all_and_is_named_by_the_export_and_the_import(cast, server):
    key = upload(cast.gm, pictures.mall(), "map")
    map = cast.gm.send("map.create", name="The mall", picture=key)[0]["map"]
    cast.gm.send(
        "fog.paint", map=map, shape={"form": "rectangle", "covers": True, "points": [[0, 0], [99, 99]]}
    )
    cast.gm.send("map.show", map=map)
    files = unzipped(get(cast.gm, "archive/").content)
    [file] = (server.folder / "uploads" / cast.id).glob(f"{key}.jpeg")
    whole = file.read_bytes()
    for damaged in (bytes(2000) + whole[2000:], whole[:2000], whole[:2000].ljust(len(whole), b"\0")):
        file.write_bytes(damaged)
        assert pictures.opened(get(cast.player, f"maps/{map}/picture/").content).size == (1200, 800)
    assert pictures.shows(get(cast.gm, f"maps/{map}/picture/").content, PAPER_COLOUR)
    named = ["a picture of the map “The mall”"]
    assert (
        json.loads(unzipped(get(cast.gm, "archive/").content)["campaign.json"])["missing_pictures"] == named
    )

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:  # as the release would have packed it
        for name, data in (files | {f"pictures/{key}.jpeg": whole[:2000]}).items():
            archive.writestr(name, data)
    assert import_to(server, packed.getvalue())[0]["missing_pictures"] == named


def test_a_repeated_import_gives_the_first_ones_campaign_until_that_is_played(cast, server):
    archive, gm, other = get(cast.gm, "archive/").content, Bot.sign_up(server), Bot.sign_up(server)
    with ThreadPoolExecutor() as pool:
        answers = [sent.json() for sent in pool.map(send_archive, [gm] * 3, [archive] * 3)]
    assert answers == [answers[0]] * 3 and answers[0]["links"]
    gm.campaign = answers[0]["id"]
    assert send_archive(other, archive).json()["id"] != gm.campaign
    gm.say("We have begun")
    assert send_archive(gm, archive).json()["id"] != gm.campaign


def press_profile():
    """A CMYK profile whose inks are dull, as real ones are: full cyan is Lab 55, -37, -50."""
    corners = b""
    for cyan, magenta, yellow, black in itertools.product((0, 1), repeat=4):
        lab = (10, 0, 0) if black or magenta or yellow else (55, -37, -50) if cyan else (100, 0, 0)
        corners += bytes((lab[0] * 255 // 100, lab[1] + 128, lab[2] + 128))
    identity = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    table = b"mft1" + bytes(4) + bytes((4, 3, 2, 0)) + identity + bytes(range(256)) * 4 + corners
    table += bytes(range(256)) * 3
    head = struct.pack(">I4xI", 144 + len(table), 0x02100000) + b"prtrCMYKLab " + bytes(12) + b"acsp"
    return head.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def test_a_cmyk_jpeg_gets_the_colours_of_its_profile(cast):
    cyan = pictures.saved(Image.new("CMYK", (64, 64), (255, 0, 0, 0)), "JPEG", icc_profile=press_profile())
    served = get(cast.gm, f"pictures/{upload(cast.gm, cyan, 'page')}/").content
    assert pictures.near(pictures.opened(served).getpixel((9, 9)), (0, 150, 217))


def test_a_png_may_hold_megabytes_of_metadata_and_far_more_is_refused_by_name(cast):
    def with_history(megabytes):
        (notes := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", " " * megabytes * 2**20, zip=True)
        return pictures.saved(Image.new("RGB", (9, 9), pictures.SECRET), pnginfo=notes)

    served = get(cast.gm, f"pictures/{upload(cast.gm, with_history(10), 'page')}/").content
    assert pictures.shows(served, pictures.SECRET)
    refused = cast.gm.request("POST", f"campaigns/{cast.id}/pictures/?for=page", content=with_history(65))
    assert refused.status_code == 413 and "64 MB of metadata" in refused.text
