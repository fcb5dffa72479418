from tests.sheets import sheet

SUGGESTED = {
    "op start": "type intelligence purpose",
    "op opposition": "npc",
    "op prepare": "action character",
    "op spend": "character",
    "company contract": "employer against type",
    "company reputation": "faction",
    "company hire": "template",
    "company dismiss": "operator",
    "company train": "operator skill",
    "company deploy": "operator",
    "company operation": "kind character",
}


async def play(game, operators, enemies, readings):
    gm = game.gm
    await game.start()
    await game.give(game.ann, sheet("Kade", {"Recon": 1, "Leadership": 1, "Gun Combat": 1}, ["Carbine"]))
    await game.give(game.bob, sheet("Mira", {"Mechanic": 1}))
    await game.give(game.member("cy"), sheet("Ode"))
    await game.run(gm, "company start", name="Red Kites")
    for number in range(operators):
        await game.run(gm, "company hire", name=f"Operator {number}")
    await game.press(game.ann, await game.run(gm, "company contract"), "Decline")
    await game.run(gm, "company reputation", faction="Vela Combine", change=2)
    await game.run(gm, "company contract", employer="Vela Combine", against="Dock Front", type="Raid", pay=500_000)
    offer = await game.pick(game.ann, await game.run(game.ann, "company contracts"), "Raid for Vela Combine")
    await game.press(game.ann, offer, "Why?")
    await game.press(game.ann, offer, "Accept")
    await operation(game, gm, enemies)
    ended = await game.press(gm, await game.run(gm, "combat end"), "End operation: success")
    await game.submit(gm, await game.press(gm, ended, "Payday"), Pay="500,000", Wages="20,000")
    await game.run(gm, "company train", operator="Operator 0", skill="Recon")
    await game.run(game.ann, "company roster")
    await game.run(game.ann, "company show")
    await game.run(gm, "company dismiss", operator="Operator 0")

    await game.run(gm, "company start", framework="peacekeepers")
    for number in range(readings):
        await game.run(gm, "company track", support=number % 7 - 3, success=1)
    await game.press(gm, await game.run(gm, "company operation", kind="school", character="Kade"), "Civilians")
    await game.run(game.ann, "company chart")
    for command, options in SUGGESTED.items():
        for option in options.split():
            await game.suggest(gm, command, option, "a")
    await game.run(gm, "op start", purpose="strike")
    await game.run(gm, "op opposition", npc="Insurgent", count=enemies)
    game.rng.load(6, 6)
    await game.run(game.ann, "op prepare", action="Recon")
    await game.run(gm, "op launch")
    await game.run(game.bob, "op spend", use="asset")
    await game.run(gm, "company hire", name="Latecomer")
    await game.run(gm, "company deploy")
    await game.run(gm, "op end")


async def operation(game, gm, enemies):
    await game.run(gm, "op opposition", npc="Militia", count=enemies, zone="Gatehouse")
    briefing = await game.run(game.ann, "op briefing")
    await game.press(game.ann, await game.press(game.ann, briefing, "Intelligence"), "Why?")
    await game.run(game.ann, "op intel")
    form = await game.press(gm, await game.press(gm, briefing, "GM's desk"), "Add opposition")
    boxes = {"npc": ["CTU Assaulter"], "count": ["2"], "zone": "Roof", "seen": ["In plain sight"]}
    desk = await game.pick(gm, await game.submit(gm, form, **boxes), "2 × CTU Assaulter")
    desk = await game.pick(gm, await game.press(gm, desk, "Roll surprise"), "Good")
    await game.press(gm, await game.press(gm, desk, "Post intelligence"), "Nodes")
    game.rng.load(*[6] * 6)
    await game.press(game.bob, briefing, "Equipment prep")
    await game.run(gm, "op prepare", action="Contingency", character="Ode")
    briefing = await game.press(game.ann, briefing, "Recon")
    purse = await game.press(game.ann, briefing, "Spend")
    await game.submit(game.ann, await game.pick(game.ann, purse, "asset"), detail="A ladder")
    game.rng.load(1, 1)
    await game.press(game.ann, await game.run(game.ann, "check", skill="Recon"), "Reroll")
    await game.press(gm, desk, "Why?")
    await game.press(gm, await game.run(gm, "op desk"), "Launch")
    game.rng.load(1, 1)
    await game.press(gm, await game.run(gm, "combat attack", attacker="Kade", target="Militia Defender 1"), "Reroll")


async def small(game):
    await play(game, 2, 4, 5)


async def large(game):
    await play(game, 18, 20, 200)
