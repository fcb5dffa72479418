from rules.gear import Equipment
from tests.sheets import sheet

SUGGESTED = [
    *((command, "item") for command in ("buy", "sell", "equip", "unequip", "withdraw")),
    ("ammo", "weapon"),
    ("ammo", "ammunition"),
    ("custom", "skill"),
]


async def play(game, weapons, items, stocked):
    await game.start()
    kade = sheet("Kade", gear=["Pistol", "Mesh", *["Rifle"] * weapons])
    kade.credits = 1_000_000
    for number in range(items):
        kade.inventory.add(Equipment(name=f"Souvenir {number}"))
    await game.give(game.ann, kade)
    await game.give(game.bob, sheet("Vex"))
    await game.press(game.gm, await game.run(game.gm, "world decode", uwp="A788895-8", name="Tern"), "Save")
    for number in range(stocked):
        await game.run(game.gm, "gear custom", name=f"Local gun {number}", like="Rifle", for_sale=True)
    await game.run(game.gm, "gear withdraw", item="Local gun 0")
    for _ in range(3):
        await game.run(game.ann, "gear show")
        shelf = await game.press(game.ann, await game.run(game.ann, "gear shop", world="Tern"), "Equipment")
        await game.press(game.ann, await game.pick(game.ann, shelf, "Radio"), "Buy")
        await game.press(game.ann, await game.run(game.ann, "gear buy", item="Carbine"), "Equip")
        await game.run(game.ann, "gear equip", item="Carbine")
        await game.run(game.ann, "gear ammo", ammunition="AP", count=2)
        await game.run(game.ann, "gear load", ammunition="AP")
        await game.run(game.ann, "gear law", world="Tern")
        await game.run(game.ann, "gear sell", item="Carbine")
        await game.run(game.ann, "gear give", item="Radio", to="Vex")
        await game.run(game.ann, "gear unequip", item="Mesh")
        await game.run(game.ann, "gear equip", item="Mesh")
        await game.press(game.gm, await game.run(game.ann, "gear add", item="LMG"), "Approve")
        await game.press(game.gm, await game.run(game.ann, "gear buy", item="Battle dress"), "Decline")
        await game.run(game.ann, "gear drop", item="Light machine gun")
        for command, option in SUGGESTED:
            await game.suggest(game.ann, f"gear {command}", option, "r")


async def small(game):
    await play(game, 1, 4, 2)


async def large(game):
    await play(game, 25, 90, 150)
