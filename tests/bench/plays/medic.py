from tests.sheets import sheet

NAMES = {
    "status": ["patient"],
    "stabilise": ["patient", "medic"],
    "first-aid": ["patient", "medic"],
    "drag": ["patient", "who"],
    "evacuate": ["patient", "bearer", "second_bearer"],
    "surgery": ["patient", "surgeon"],
    "hospital": ["patient"],
    "rest": ["patient"],
    "set": ["patient"],
}


async def play(game, enemies):
    await game.start()
    await game.give(game.ann, sheet("Doc", {"Medicine": 4}, ["Stretcher", "Trauma kit"], EDU=12))
    await game.give(game.bob, sheet("Mira"))
    for _ in range(2):
        await game.run(game.gm, "combat start")
        await game.run(game.gm, "combat add", npc="Insurgent Fighter", count=enemies)
        await game.run(game.gm, "medic set", patient="Mira", lifeblood=0)
        for command, options in NAMES.items():
            for option in options:
                await game.suggest(game.gm, f"medic {command}", option)
        await game.run(game.gm, "medic drag", patient="Mira", who="Doc")
        await game.run(game.gm, "combat next")
        await game.run(game.gm, "medic stabilise", medic="Doc")
        await game.run(game.gm, "medic evacuate", medevac=True)
        await game.run(game.gm, "combat end")
        odds = await game.press(game.bob, await game.run(game.bob, "medic status"), "Surgery")
        game.rng.load(6, 6)
        await game.press(game.bob, odds, "Operate")
        await game.run(game.bob, "medic hospital")
        await game.run(game.gm, "medic set", patient="Mira", lifeblood=0)
        await game.run(game.gm, "medic surgery", surgeon="Doc")
        await game.run(game.gm, "medic set", patient="Doc", lifeblood=4)
        await game.run(game.ann, "medic first-aid", patient="Doc")
        await game.run(game.gm, "medic rest", duration="2 weeks")


async def small(game):
    await play(game, 4)


async def large(game):
    await play(game, 38)
