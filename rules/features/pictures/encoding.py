"""Turning whatever was uploaded into a clean picture. Nothing of the file but its pixels is kept."""

import io
import mmap
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from PIL import ExifTags, Image, ImageCms, PngImagePlugin, UnidentifiedImageError

from rules.errors import Malformed, Refusal, TooLarge
from rules.features.maps.fog import MAX_SIDE

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_MB = 30
MAX_MEGAPIXELS = 70
MAX_METADATA_MB = 64  # once unpacked
SIDES = {"map": MAX_SIDE, "page": 2560, "portrait": 384}  # the longest side, by what it is for

SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
WANTED = "Use a PNG, JPEG, WebP or GIF."
BROKEN = "That picture is damaged or cut short, and cannot be read."
TOO_MANY_PIXELS = f"A picture may have at most {MAX_MEGAPIXELS} megapixels"
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Editors leave megabytes of history in a PNG, and Pillow's own limit for one chunk is 1 MB.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_METADATA_MB * 2**20

# Linux's allocator keeps freed blocks of under 32 MB for later, and Pillow's are 16 MB unless it is told.
Image.core.set_block_size(64 * 2**20)

# The dearest picture is a WebP, whose decoder holds four copies of it: 1.1 GB for the largest.
MOST_BYTES_A_PIXEL = 16
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Encoded:
    data: bytes
    format: str
    width: int
    height: int
    scale: float = 1  # its width over the original's


class Unreadable(Malformed):
    """A picture of a kind that is read, but damaged or cut short."""


class ShortOfMemory(Refusal):
    status = 503
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(
            "The server has too little memory free to read that picture. Try again, or use a smaller one."
        )


def check_size(size: int) -> None:
    if size > MAX_MB * 2**20:
        raise TooLarge(f"A picture may be at most {MAX_MB} MB, and that file is {size / 2**20:.1f} MB.")


def reencode(data: bytes, longest_side: int = MAX_SIDE) -> Encoded:
    """Slow: never call it on the database thread, or while a campaign is locked."""
    check_size(len(data))
    return reencode_any_size(data, longest_side)


def reencode_any_size(data: bytes, longest_side: int = MAX_SIDE) -> Encoded:
    """For a picture out of a file that has a limit of its own. Its pixels are still limited."""
    with _one_at_a_time:
        attempt = _Attempt(data, longest_side)
        try:
            return attempt.encoded()
        except Exception as error:  # Pillow's decoders raise many kinds
            refusal = _refusal_for(error, data)
        # Only here are the error and its traceback gone, and with them the pixels that were read so far.
        # Some decoders fail in the same words for want of memory as for damage.
        if isinstance(refusal, Unreadable) and not _has_memory_for(attempt.pixels):
            raise ShortOfMemory
        raise refusal


@dataclass
class _Attempt:
    data: bytes
    longest_side: int
    pixels: int = 0  # as far as is known

    def encoded(self) -> Encoded:
        image, scale, size, turn, profile = self._decoded()
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
        image = _in_srgb(image, profile)
        if turn is not None:
            image = image.transpose(turn)
        return replace(encode(image), scale=scale)

    def _decoded(self) -> tuple[Image.Image, float, tuple[int, int], Image.Transpose | None, bytes | None]:
        """A step of its own, so that the decoder's copies are let go before scaling makes more."""
        if _is_whole_webp(self.data):  # merely opening one takes memory, before its size is told
            self.pixels = MAX_MEGAPIXELS * 10**6
        image = Image.open(io.BytesIO(self.data), formats=FORMATS)
        self.pixels = image.width * image.height
        if self.pixels > MAX_MEGAPIXELS * 10**6:
            raise TooLarge(f"{TOO_MANY_PIXELS}, and that one is {image.width:,} × {image.height:,}.")
        scale = min(1, self.longest_side / max(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image.draft(None, size)  # a JPEG can be read at a fraction of its size
        image.load()
        turn, profile = _turn(image), image.info.get("icc_profile")
        return _in_plain_mode(image), scale, size, turn, profile


def _is_whole_webp(data: bytes) -> bool:
    return data[8:12] == b"WEBP" and len(data) >= 8 + int.from_bytes(data[4:8], "little")


def _refusal_for(error: Exception, data: bytes) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, MemoryError):
        return ShortOfMemory()
    if isinstance(error, UnidentifiedImageError):
        return _what_it_is(data)
    if isinstance(error, Image.DecompressionBombError):
        return TooLarge(f"{TOO_MANY_PIXELS}, and that one has far more.")
    if "MAX_TEXT" in str(error):
        return TooLarge(f"A picture may hold at most {MAX_METADATA_MB} MB of metadata.")
    return Unreadable(BROKEN)


def _has_memory_for(pixels: int) -> bool:
    """Asks the system for it, and uses none."""
    try:
        mmap.mmap(-1, max(1, pixels * MOST_BYTES_A_PIXEL)).close()
    except (OSError, MemoryError):
        return False
    return True


def encode(image: Image.Image) -> Encoded:
    """JPEG is ten times quicker to write, so WebP is only for pictures with transparency."""
    out = io.BytesIO()
    image.info = {}
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(out, "WEBP", quality=88, method=1)
        return Encoded(out.getvalue(), "webp", *image.size)
    image.convert("RGB").save(out, "JPEG", quality=88, subsampling=0)
    return Encoded(out.getvalue(), "jpeg", *image.size)


def _what_it_is(data: bytes) -> Malformed:
    if not data:
        return Unreadable("That file is empty.")
    if data.startswith(SIGNATURES) or data[8:12] == b"WEBP":
        return Unreadable(BROKEN)
    if data[4:8] == b"ftyp":
        return Malformed(f"That is a HEIC or AVIF picture, or a video. {WANTED}")
    return Malformed(f"That file is not a picture that Tabletop reads. {WANTED}")


def _in_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    if image.mode in ("CMYK", "L"):  # a profile describes these as they are, so they must stay so
        return image
    return image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # an unreadable profile only leaves the colours duller
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            return (
                ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image.convert(mode)


def _turn(image: Image.Image) -> Image.Transpose | None:
    """How to stand a photo upright. Broken metadata is no reason to refuse good pixels."""
    with suppress(Exception):
        return UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None
