from rules.cepheus.skills import Skills
from tests.drifters import drifter
from tests.sheets import BOOK, sheet


async def play(game, skills, others):
    await game.start()
    for number in range(others):
        await game.give(game.member(f"player{number}"), (sheet, drifter)[number % 2](f"Extra {number}"))
    await game.give(game.ann, sheet("Kade", skills))
    await game.give(game.bob, drifter("Davan"))
    for number in range(2):
        await game.run(game.ann, "advance train", skill="Admin")
        await game.pick(game.ann, await game.run(game.ann, "advance show"), "Recon")
        await game.run(game.ann, "advance pause")
        await game.run(game.gm, "advance adventure", character="Kade")
        menu = await game.press(game.ann, await game.run(game.gm, "advance adventure"), "Choose")
        await game.pick(game.ann, menu, "Recon")
        await game.run(game.ann, "advance roll", skill="Stealth")
        menu = await game.press(game.bob, await game.run(game.gm, "advance award", xp=100), "Spend")
        await game.pick(game.bob, menu, "Craft")
        await game.run(game.bob, "advance buy", skill="Lore")
        await game.run(game.bob, "advance talent", name=f"Ace {number}", tier=2)
        await game.run(game.gm, "advance growth", characteristic="Might", cost=10, character="Davan")
    for command in ("train", "roll"):
        await game.suggest(game.ann, f"advance {command}", "skill", "e")
    for command, option in (("buy", "skill"), ("talent", "name"), ("growth", "talent"), ("growth", "characteristic")):
        await game.suggest(game.bob, f"advance {command}", option)
    for command in ("show", "train", "pause", "adventure", "roll", "award", "buy", "talent", "growth"):
        await game.suggest(game.gm, f"advance {command}", "character")


async def small(game):
    await play(game, {"Recon": 1}, 0)


async def large(game):
    await play(game, dict.fromkeys(BOOK[Skills].skills, 1), 40)
