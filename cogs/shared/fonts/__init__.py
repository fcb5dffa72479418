"""The bundled DejaVu Sans, so that pictures look the same on every host."""

from functools import cache
from pathlib import Path

from PIL import ImageFont

FONT_FILES = {False: Path(__file__).parent / "DejaVuSans.ttf", True: Path(__file__).parent / "DejaVuSans-Bold.ttf"}


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[bold], size, layout_engine=ImageFont.Layout.BASIC)
