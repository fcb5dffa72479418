"""Files to send to the bot."""

from io import BytesIO

from PIL import Image


def picture(size=(900, 600), kind="PNG", mode="RGB", colour="teal", **options):
    made = BytesIO()
    Image.new(mode, size, colour).save(made, kind, **options)
    return f"face.{kind.lower()}", made.getvalue()
