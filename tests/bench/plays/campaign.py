from tests.sheets import sheet


async def play(game, players, secrets):
    await game.start()
    for number in range(players):
        await game.give(game.member(f"player{number}"), sheet(f"Spacer {number}"))
    await game.give(game.ann, sheet("Kade"))
    side = game.guild.create_text_channel("side")
    for number in range(secrets):
        await game.run(game.gm, "gm note", text=f"The courier at berth {number} is lying about her cargo.")
    for _ in range(3):
        await game.run(game.ann, "campaign show")
        await game.suggest(game.gm, "campaign link", "name", where=side)
        await game.run(game.gm, "campaign link", where=side)
        await game.run(game.gm, "campaign unlink", where=side)
        await game.run(game.gm, "campaign gm", user=game.bob)
        await game.run(game.gm, "campaign gm", user=game.bob, remove=True)
        await game.run(game.gm, "campaign settings", pace="by-post")
        await game.run(game.gm, "gm roll", dice="2d6 # patrol")
        await game.run(game.gm, "gm check", skill="Recon")
        await game.press(game.ann, await game.run(game.gm, "gm ask", skill="Recon"), "Roll")
        listed = await game.press(game.gm, await game.run(game.gm, "gm secrets"), "Older")
        opened = await game.pick(game.gm, listed, listed.options[0])
        await game.press(game.gm, opened, "Reveal")
        await game.press(game.gm, await game.press(game.gm, opened, "Reveal"), "Post it again")
    await game.press(game.gm, await game.run(game.gm, "campaign end"), "End")


async def small(game):
    await play(game, 3, 11)


async def large(game):
    await play(game, 12, 300)
