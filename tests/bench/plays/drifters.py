from rules.drifters.skills import DrifterSkills
from tests.drifters import drifter, walk
from tests.sheets import BOOK


async def build(game, text, purchases):
    await game.run(game.ann, "chargen start", name="Davan")
    seen = await game.press(game.ann, await game.run(game.ann, "chargen cancel"), "Take it back")
    seen = await walk(game, seen, "Human", "Next", "Raise Might", "Lower Savvy", "Next", "Academic", "Engineer")
    seen = await game.press(game.ann, seen, "Change background")
    seen = await walk(game, await game.pick(game.ann, seen, "Brawl", "Lore", "Pilot", "Stealth"), "Done", "Next")
    seen = await walk(game, seen, *purchases, "Refund…", "Refund Lore 1 · 5 XP", "Next", "Tinkerer", "Name a talent")
    seen = await game.submit(game.ann, seen, name="Ace", tier=["Tier 1 · 5 XP"])
    seen = await game.submit(game.ann, await walk(game, seen, "Next", "Extra language"), language="Cant")
    form = await walk(game, seen, "Next", "Name and details")
    seen = await game.submit(game.ann, form, name="Davan", age="42", appearance=text, motivation=text, ties=text)
    await game.press(game.ann, seen, "Finish")


async def play(game, text, purchases, pool, **sheet):
    await game.start(game="void-drifters")
    await build(game, text, purchases)
    await game.run(game.bob, "chargen quick")
    await game.give(game.ann, drifter("Sable", "Felina", **sheet))
    for _ in range(3):
        shown = await game.run(game.ann, "character sheet")
        for label in ("Traits", "Gear and story"):
            await game.press(game.ann, shown, label)
        await game.run(game.ann, "check", skill="Pilot")
        await game.press(game.ann, await game.run(game.ann, "check", skill="Stealth"), "With Balanced")
        await game.submit(
            game.ann, await game.press(game.ann, await game.run(game.gm, "gm ask", skill="Stealth"), "Roll")
        )
        await game.run(game.ann, "roll", dice=pool)
        await game.suggest(game.ann, "check", "ability")
        await game.suggest(game.gm, "gm check", "ability")
        await game.suggest(game.ann, "drifter use", "ability")
        await game.run(game.ann, "drifter use", ability="burst")
        await game.run(game.ann, "drifter damage", amount=5)
        for command in ("status", "strain", "recover"):
            await game.run(game.ann, f"drifter {command}")
        await game.run(game.gm, "drifter reset", period="session")
    await game.run(game.ann, "odds", dice=pool)
    for command in ("status", "damage", "strain", "recover", "use", "reset"):
        await game.suggest(game.ann, f"drifter {command}", "character")


async def small(game):
    await play(game, "Tall", ["Lore", "Might"], "pool 3+1 vs 2")


async def large(game):
    purchases = [
        "Lore",
        "Brawl",
        "Pilot",
        "Stealth",
        "Craft",
        "Science",
        "Electronics",
        "Athletics",
        "Fortitude",
        "Melee",
    ]
    pool = "20 basic 20 upgraded 20 boon 20 difficulty 20 upgraded difficulty 20 bane"
    talents = [{"name": f"Talent {number}", "tier": 2} for number in range(60)]
    await play(
        game, "word " * 100, purchases, pool, skills=dict.fromkeys(BOOK[DrifterSkills].skills, 5), talents=talents
    )
