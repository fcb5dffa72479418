async def play(game, topics):
    welcome = await game.run(game.gm, "help")
    await game.submit(game.gm, await game.press(game.gm, welcome, "Start campaign"), name="Verge", game=["334 Cepheus"])
    for label in ("Instant character", "Make a character", "Roll"):
        await game.press(game.gm, welcome, label)
    for topic in topics:
        await game.suggest(game.ann, "help", "topic", topic[:4])
        await game.run(game.ann, "help", topic=topic)
        await game.press(game.ann, await game.pick(game.ann, await game.run(game.ann, "help"), topic), "/")
        await game.run(game.ann, "help", topic="combat attack")
        await game.run(game.ann, "about")


async def small(game):
    await play(game, ["Roll dice and checks", "Look things up"])


async def large(game):
    await play(game, ["Fight", "Prepare an evening", "Between adventures"])
