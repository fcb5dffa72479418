from tests.sheets import sheet


async def play(game, players):
    await game.start()
    for number in range(players):
        await game.give(game.member(f"player{number}"), sheet(f"Trooper {number}"))
    await game.give(game.ann, sheet("Kade", {"Leadership": 2}))
    for _ in range(3):
        await game.run(game.ann, "stress add", amount=3)
        await game.run(game.ann, "stress show")
        await game.run(game.gm, "stress show")
        await game.run(game.gm, "stress event", event="Bombardment")
        await game.run(game.gm, "stress stim", character="Kade")
        await game.run(game.ann, "stress debrief")
        await game.run(game.ann, "stress rest")
        await game.run(game.gm, "stress rest")
        await game.run(game.gm, "stress mission")
        await game.suggest(game.ann, "stress event", "event")
        await game.suggest(game.ann, "stress debrief", "leader")
        for command in ("show", "add", "event", "rest", "stim"):
            await game.suggest(game.ann, f"stress {command}", "character")
    await game.run(game.gm, "op start")
    await game.press(game.gm, await game.run(game.gm, "op end", outcome="success"), "Debrief")


async def small(game):
    await play(game, 3)


async def large(game):
    await play(game, 30)
