from rules.cepheus.wounds import set_pools
from tests.sheets import sheet


async def play(game, players):
    await game.start()
    for number in range(players):
        set_pools(hurt := sheet(f"Trooper {number}", END=15), stamina=0, lifeblood=2)
        hurt.stress.points = 12
        await game.give(game.member(f"player{number}"), hurt)
    for day in range(1, 4):
        await game.run(game.gm, "clock set", day=day, time="6 am")
        await game.run(game.gm, "clock advance", duration="2 days and 3 hours")
        await game.press(game.gm, await game.run(game.ann, "clock show"), "+1 hour")


async def small(game):
    await play(game, 4)


async def large(game):
    await play(game, 30)
