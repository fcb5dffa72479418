async def every_command(game, terms):
    shown = await game.run(game.ann, "chargen quick", name="Kade", terms=terms)
    await game.press(game.ann, shown, "History")
    await game.pick(game.ann, await game.press(game.ann, shown, "Check"), "STR")
    await game.press(game.ann, shown, "Train")
    await game.press(game.ann, shown, "Shop")
    await game.submit(game.ann, await game.press(game.ann, shown, "Rename"), name="Vex")
    for command in ("sheet", "history", "use", "edit", "delete"):
        await game.suggest(game.ann, f"character {command}", "character", "v")
    await game.suggest(game.ann, "character edit", "field", "re")
    for command in ("sheet", "history", "list"):
        await game.run(game.ann, f"character {command}")
    await game.run(game.ann, "character use", character="Vex")
    await game.run(game.ann, "character edit", field="Recon", value="+1")
    await game.press(game.ann, await game.run(game.ann, "character delete"), "Keep")
    gone = await game.press(game.ann, await game.run(game.ann, "character delete"), "Delete")
    await game.press(game.ann, gone, "Restore")
    await game.press(game.ann, await game.run(game.ann, "character delete"), "Delete")
    await game.suggest(game.ann, "character restore", "character")
    await game.run(game.ann, "character restore")


async def small(game):
    await every_command(game, 2)


async def large(game):
    await game.start()
    for number in range(40):
        await game.run(game.ann, "chargen quick", name=f"Reserve {number}", terms=7)
    await every_command(game, 7)
