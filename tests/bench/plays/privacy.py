from unittest.mock import patch

from cogs.privacy import actions
from tests.sheets import sheet


async def _play(game, characters):
    await game.start()
    for number in range(characters):
        await game.give(game.ann, sheet(name=f"Vex {number}"))
        await game.run(game.ann, "roll")
    await game.run(game.ann, "privacy policy")
    await game.run(game.ann, "privacy export")
    with patch.object(actions, "PART_BYTES", 300 * characters):
        await game.press(game.ann, await game.run(game.ann, "privacy export"), "Next part")
    await game.press(game.ann, await game.run(game.ann, "privacy delete"), "Keep")
    await game.press(game.ann, await game.run(game.ann, "privacy delete"), "Delete everywhere")


async def small(game):
    await _play(game, 1)


async def large(game):
    await _play(game, 50)
