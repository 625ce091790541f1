"""Pictures for tests, drawn on the spot."""

import io

from PIL import Image, ImageDraw

SECRET = (255, 0, 255)  # the colour of what the fog must hide
FLOOR = (190, 170, 130)


def saved(image, format="PNG", **options):
    out = io.BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def plain(colour, size=(200, 150)):
    return saved(Image.new("RGB", size, colour))


def mall(width=1200, height=800):
    """A floor of 100-pixel tiles, with something secret in its right half."""
    image = Image.new("RGB", (width, height), FLOOR)
    pen = ImageDraw.Draw(image)
    for x in range(0, width, 100):
        for y in range(x % 200, height, 200):
            pen.rectangle((x, y, x + 99, y + 99), (165, 145, 110))
    pen.rectangle((width * 0.75, height * 0.1, width * 0.95, height * 0.3), SECRET)
    return saved(image)


def opened(data):
    return Image.open(io.BytesIO(data))


def near(colour, other):
    return all(abs(a - b) < 24 for a, b in zip(colour, other, strict=False))


def shows(data, colour):
    colours = opened(data).convert("RGB").getcolors(2**24)
    return any(near(found, colour) for _, found in colours)
