from tests.fights import firefight, rifleman

GEAR = ["Assault rifle", "Frag grenade", "Rocket", "Mine", "Breaching charge"]
NAMES = {
    "throw": ["target", "explosive", "second", "who"],
    "fire": ["target", "explosive", "who"],
    "place": ["explosive", "who"],
    "detonate": ["zone", "who"],
    "search": ["zone", "who"],
    "disarm": ["explosive", "who"],
    "breach": ["zone", "who"],
    "plant": ["zone", "explosive", "side"],
    "bombard": ["zone", "explosive"],
}
USES = {
    "throw": {"target": "Opposition"},
    "fire": {"target": "Opposition"},
    "place": {"explosive": "Mine"},
    "detonate": {},
    "search": {},
    "disarm": {},
    "breach": {"zone": "Cellar"},
    "bombard": {"zone": "Opposition"},
}


async def play(game, enemies, *, enclosed):
    await game.start()
    await firefight(game, enemies, kade=rifleman(gear=GEAR, skills={"Demolitions": 4, "Athletics": 2}, END=15))
    await game.run(game.gm, "combat zone", name="Opposition", metres=12, enclosed=enclosed)
    await game.run(game.gm, "combat zone", name="Cellar", metres=6, enclosed=True)
    for _ in range(2):
        await game.run(game.gm, "explosive plant", zone="Crew", hidden=False)
        for command, options in USES.items():
            await game.run(game.gm, f"explosive {command}", **options)
            await game.run(game.gm, "undo")
        for command, options in NAMES.items():
            for option in options:
                await game.suggest(game.ann, f"explosive {command}", option)


async def small(game):
    await play(game, 4, enclosed=False)


async def large(game):
    await play(game, 39, enclosed=True)
