from tests.harness import file_of
from tests.sheets import sheet
from tests.uploads import picture


async def play(game, players, name, items, photo):
    await game.start()
    for number in range(players):
        await game.give(game.member(f"player{number}"), sheet(f"Spacer {number}", {"Pilot": 1}, ["Rifle", "Mesh"]))
    gear = ", ".join(["Rifle", "3 magazines", "Mesh", *(f"Souvenir no.{number}" for number in range(items))])
    for _ in range(2):
        await game.run(game.ann, "character enter", name=name, characteristics="978CA5", skills="Pilot-1", gear=gear)
        await game.run(game.ann, "character portrait", image=photo)
        await game.submit(game.ann, await game.run(game.ann, "character notes"), notes="A long tale. " * 3 * items)
        await game.run(game.gm, "character party")
        await game.run(game.ann, "character pdf")
        await game.run(game.bob, "character import", file=await file_of(await game.run(game.ann, "character export")))
        await game.run(game.bob, "character retire")
        await game.run(game.bob, "character return", character=name)
        await game.press(game.bob, await game.run(game.ann, "character give", user=game.bob), "Call it off")
        await game.press(game.bob, await game.run(game.ann, "character give", user=game.bob), "Accept")
        await game.run(game.ann, "character enter", name="Gunner", characteristics="978CA5", gear=f"{gear}, LMG")
        await game.press(game.ann, await game.press(game.gm, game.newest(), "Decline"), "Join without")
        await game.run(game.ann, "character enter", name="Sapper", characteristics="978CA5", gear=f"{gear}, Mine")
        await game.press(game.gm, game.newest(), "Approve")
        await game.suggest(game.bob, "character return", "character")
        for option in ("species", "background", "career"):
            await game.suggest(game.bob, "character enter", option, game="void-drifters")


async def small(game):
    await play(game, 3, "Kade", 3, picture())


async def large(game):
    await play(game, 12, "李明 محمد", 90, picture((4000, 3000), "JPEG"))
