"""Turning an uploaded picture into a small portrait."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.errors import Refusal

MOST_UPLOADED = 20 * 1024 * 1024
MOST_STORED = 150_000
SIDE = 384
_MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP")
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


def shrunk(data: bytes) -> bytes:
    """An upright JPEG on white, with none of the original's metadata, which can say where a photo was taken."""
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            # A JPEG can be decoded at a fraction of its size, so even a phone's largest photo passes.
            opened.draft(None, (SIDE * 2, SIDE * 2))
            if opened.width * opened.height > _MOST_PIXELS:
                raise Refusal(f"That picture has over {_MOST_PIXELS:,} pixels. Crop it or scale it down.")
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except _UNREADABLE:
        raise Refusal("I cannot read that as a picture. Attach a PNG, JPEG, WebP or GIF.") from None
    picture.thumbnail((SIDE, SIDE))
    flat, made = Image.new("RGB", picture.size, "white"), BytesIO()
    flat.paste(picture, mask=picture)
    flat.save(made, "JPEG", quality=85)
    return made.getvalue()


def is_portrait(data: bytes) -> bool:
    """Whether `shrunk` could have made it."""
    try:
        with Image.open(BytesIO(data), formats=["JPEG"]) as opened:
            return (
                len(data) <= MOST_STORED and max(opened.size) <= SIDE and opened.mode == "RGB" and bool(opened.load())
            )
    except _UNREADABLE:
        return False
