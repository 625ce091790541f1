"""Uploading a picture from a table's page, by its own script."""

SCRIPT = """async (side) => {
  const canvas = new OffscreenCanvas(side, side);
  const pixels = new ImageData(side, side);
  for (let row = 0; row < side; row++)
    crypto.getRandomValues(pixels.data.subarray(4 * side * row, 4 * side * (row + 1)));
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  const file = new File([await canvas.convertToBlob()], "noise.png");
  const { upload } = await import(new URL("../../static/js/uploads.js", location));
  return (await upload(file, "page")) ? file.size : 0;
}"""


def upload_noise(page, side):
    """The bytes that the server took, or 0 if it refused them."""
    return page.evaluate(SCRIPT, side)
