from tests.sheets import sheet


async def play(game, players, payments):
    await game.start()
    for number in range(players):
        await game.give(game.member(f"player{number}"), sheet(f"Spacer {number}"))
    await game.give(game.ann, sheet("Kade"))
    for number in range(payments):
        await game.run(game.ann, "credits receive", amount=5000, note=f"Cargo run {number}")
        await game.run(game.ann, "credits deposit", amount=1000)
    for _ in range(3):
        await game.run(game.ann, "credits show")
        await game.run(game.ann, "credits pay", amount=100, note="Berthing")
        await game.run(game.ann, "credits transfer", amount=100, to="Spacer 0")
        await game.run(game.ann, "credits withdraw", amount=100)
        await game.run(game.gm, "credits split", amount=10_001)
        await game.run(game.ann, "credits debt", amount=500)
        await game.run(game.ann, "credits repay", amount=100)
        ledger = await game.press(game.ann, await game.run(game.ann, "credits ledger"), "Older")
        await game.press(game.ann, ledger, "Repay")
        for option in ("to", "character"):
            await game.suggest(game.ann, "credits transfer", option)


async def small(game):
    await play(game, 3, 5)


async def large(game):
    await play(game, 12, 110)
