from tests.fights import firefight


async def play(game, enemies):
    await game.start()
    await firefight(game, enemies)
    for _ in range(3):
        await game.press(game.ann, await game.run(game.ann, "combat status"), "Go prone")
        await game.run(game.gm, "combat add", npc="Militia Defender", hidden=True)
        await game.run(game.ann, "undo")
        await game.run(game.gm, "undo")
        await game.run(game.ann, "combat attack", target="Insurgent Fighter 1")
        await game.run(game.gm, "undo")


async def small(game):
    await play(game, 4)


async def large(game):
    await play(game, 39)
