"""Files to send to the bot, and the ones that it sends back."""

from io import BytesIO

from PIL import Image


async def attached(seen):
    (attachment,) = seen.message.attachments
    return attachment.filename, await attachment.read()


def picture(size=(900, 600), kind="PNG", mode="RGB", colour="teal", **options):
    made = BytesIO()
    Image.new(mode, size, colour).save(made, kind, **options)
    return f"face.{kind.lower()}", made.getvalue()
