"""`python -m tests.screenshots` plays the demo and saves the README's picture."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser import demo

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
HEIGHT, GAP = 1260, 12


def side_by_side(shots, name):
    images = [Image.open(shot) for shot in shots]
    sheet = Image.new("RGB", (sum(image.width + GAP for image in images) - GAP, images[0].height), "#1e1f22")
    for number, image in enumerate(images):
        sheet.paste(image, (number * (image.width + GAP), 0))
    sheet.quantize(dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


def main():
    with TemporaryDirectory() as folder, demo() as (table, dms):
        shots = []

        def shoot(tab):
            shots.append(Path(folder) / f"{len(shots)}.png")
            tab.screenshot(shots[-1], height=HEIGHT)

        table.view_as("Bob")
        table.run("chargen start", name="Vex Amadi")
        table.press("Auto term")
        shoot(table)
        table.view_as("GM")
        table.run("world roll", name="Kharon")
        shoot(table)
        table.run("combat start")
        table.run("combat add", npc="Insurgent Fighter", count=3)
        table.run("suppress zone", zone="Opposition", attacker="Kade")
        shoot(table)
        table.run("gm check", skill="Recon")
        table.run("gm roll", dice="1d6 # rounds until the patrol arrives")
        table.run("gm note", text="The purser sold the route.")
        dms.wait_for("purser")
        shoot(dms)
        side_by_side(shots, "play.png")


if __name__ == "__main__":
    main()
