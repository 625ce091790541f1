"""Reading uploaded pictures, and Markdown."""

import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from campaigns.markdown import to_html
from rules.errors import Malformed, TooLarge
from rules.features.pictures.encoding import reencode
from tests.pictures import mall, near, opened, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)


def flag():
    image = Image.new("RGB", (80, 40), BLUE)
    image.paste(RED, (0, 0, 40, 20))
    return image


def claiming(width, height):
    """A PNG whose header gives this size."""
    data = saved(flag())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
    ],
)
def test_each_format_keeps_its_size_and_colours(format, mode):
    image = flag().quantize() if mode == "P" else flag().convert(mode)
    out = opened(reencode(saved(image, format)).data)
    assert out.size == (80, 40)
    assert near(out.getpixel((10, 10)), RED) and near(out.getpixel((70, 30)), BLUE)


@pytest.mark.parametrize(("mode", "level"), [("L", 128), ("I;16", 128 * 257), ("LA", (128, 255))])
def test_grey_stays_grey(mode, level):
    assert near(opened(reencode(saved(Image.new(mode, (8, 8), level))).data).getpixel((4, 4)), (128,) * 3)


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG", "MPO"])
def test_of_several_frames_the_first_is_kept(format):
    data = saved(flag(), format, save_all=True, append_images=[Image.new("RGB", (80, 40))])
    assert near(opened(reencode(data).data).getpixel((10, 10)), RED)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_comes_out_upright_and_without_its_metadata(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "Sleighphone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = saved(flag(), "JPEG", exif=exif, comment="Sleighphone", xmp=b"Sleighphone", icc_profile=profile)
    data, upright = reencode(photo).data, ImageOps.exif_transpose(opened(photo))
    assert b"Sleighphone" not in data
    assert not {"exif", "icc_profile"} & opened(data).info.keys()
    assert opened(data).size == upright.size
    for corner in [(x, y) for x in (3, upright.width - 3) for y in (3, upright.height - 3)]:
        assert near(opened(data).getpixel(corner), upright.getpixel(corner))


@pytest.mark.parametrize("format", ["PNG", "WEBP", "GIF"])
def test_transparency_is_kept(format):
    image = flag().convert("RGBA")
    image.paste((0, 0, 0, 0), (40, 0, 80, 40))
    out = opened(reencode(saved(image, format)).data)
    assert (out.getpixel((10, 10))[3], out.getpixel((70, 30))[3]) == (255, 0)


@pytest.mark.parametrize(
    ("size", "scaled"), [((8000, 8000), (4096, 4096)), ((3, 20000), (1, 4096)), ((6000, 300), (4096, 205))]
)
def test_a_large_map_is_scaled_in_proportion(size, scaled):
    out = reencode(saved(Image.new("L", size, 128), "JPEG"))
    assert (out.width, out.height) == opened(out.data).size == scaled


@pytest.mark.parametrize(
    ("data", "refusal", "cause"),
    [
        (b"", Malformed, "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", Malformed, "Use a PNG, JPEG, WebP or GIF"),
        (saved(flag(), "BMP"), Malformed, "Use a PNG"),
        (b"\0\0\0\x18ftypheic", Malformed, "HEIC"),
        (mall()[:2000], Malformed, "cut short"),
        (saved(flag(), "JPEG")[:100], Malformed, "cut short"),
        (claiming(9000, 9000), TooLarge, "70 megapixels, and that one is 9,000 × 9,000"),
        (claiming(60000, 60000), TooLarge, "70 megapixels"),
        (bytes(31 * 2**20), TooLarge, "at most 30 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, refusal, cause):
    with pytest.raises(refusal, match=cause):
        reencode(data)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_damaged_file_is_read_or_refused(format):
    dice, refused = random.Random(7), 0
    for _ in range(40):
        data = bytearray(saved(flag(), format))
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            opened(reencode(bytes(data), 100).data).load()
        except (Malformed, TooLarge):
            refused += 1
    assert refused


def test_markdown_runs_nothing_and_loads_nothing():
    html = to_html(
        "# Hi\n<img src=x> ![a](https://example.org/a.png) [b](javascript:alert(1))\n\n|a|\n|-:|\n|b|"
    )
    assert "<h3>Hi</h3>" in html and "<td>b</td>" in html
    assert not any(bad in html for bad in ("<img", 'href="javascript', "style="))
