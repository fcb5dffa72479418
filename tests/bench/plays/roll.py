from rules.cepheus.skills import Skills
from tests.sheets import BOOK, sheet


async def play(game, dice, odds, skills, others):
    for _ in range(5):
        await game.press(game.ann, await game.run(game.ann, "roll", dice=dice), "Roll again")
    await game.run(game.ann, "odds", dice=odds)
    await game.start()
    for number in range(others):
        await game.give(game.bob, sheet(f"Extra {number}"))
    await game.give(game.ann, sheet("Kade", skills))
    await game.give(game.bob, sheet("Mira", skills))
    for _ in range(5):
        await game.run(game.ann, "roll", dice=dice)
        await game.run(game.ann, "roll", dice=dice, secret=True)
        await game.run(game.ann, "check", skill="pilot", difficulty="difficult")
        await game.run(game.ann, "check", skill="Recon", against="Mira")
        for option in ("skill", "difficulty", "characteristic", "character", "against"):
            await game.suggest(game.ann, "check", option, "e")


async def small(game):
    await play(game, "2d6+1 8+", "boon+1 8+", {"Pilot": 1}, 0)


async def large(game):
    await play(game, "10#4d6kh3 -1 cover +2 aim 12+", "30d20kh10 150+", dict.fromkeys(BOOK[Skills].skills, 1), 500)
