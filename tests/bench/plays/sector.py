from rules.worlds import hexes
from tests.harness import file_of


async def play(game, size, places):
    gm, ann = game.gm, game.ann
    await game.start()
    await game.run(gm, "sector roll", name="Spare", size=size)
    await game.run(gm, "sector rename", name="Spare", new_name="Gone")
    await game.press(gm, await game.run(gm, "sector delete", name="Gone"), "Delete")
    rows = "".join(f"Star {place}  {place} C675554-8  S Ag Ni  A  101 Im G2 V\n" for place in places)
    await game.run(gm, "sector import", file=("Reach.sec", rows.encode()))
    await file_of(await game.run(gm, "sector export"))
    first, last = f"Star {places[0]}", f"Star {places[-1]}"
    offer = await game.press(gm, await game.run(gm, "world show", name=first), "Go here")
    await game.press(gm, offer, "Put the party")
    for number in range(3):
        for command in ("export", "map", "hide", "reveal", "rename", "delete", "route", "add"):
            await game.suggest(gm, f"sector {command}", "name")
        for command in ("map", "hide", "reveal"):
            await game.suggest(gm, f"sector {command}", "subsector")
        for command, option in (
            ("map", "around"),
            ("route", "start"),
            ("route", "end"),
            ("party", "world"),
            ("zone", "world"),
        ):
            await game.suggest(gm, f"sector {command}", option, "star 02")
        await game.suggest(ann, "world show", "name", "star 02")
        await game.run(gm, "sector party", world=first)
        shown = await game.run(ann, "world show", name=last)
        await game.press(ann, shown, "Map")
        await game.press(ann, shown, "Go here")
        await game.pick(gm, await game.run(ann, "sector map"), "Around the party")
        await game.press(gm, await game.run(ann, "sector route", start=first, end=last), "One jump")
        await game.run(gm, "sector zone", world=last, zone=("red", "amber", "green")[number])
        await game.run(gm, "sector add", hex=f"320{number + 1}")
        await game.run(gm, "sector hide")
        await game.press(gm, await game.run(gm, "sector map"), "Reveal")
        await game.run(gm, "sector hide")
        await game.run(gm, "sector reveal")


async def small(game):
    await play(game, "subsector", hexes.subsector("A").hexes[::2])


async def large(game):
    await play(game, "sector", list(hexes.PLACES)[:1000])
