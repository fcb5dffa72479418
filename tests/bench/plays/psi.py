from tests.fights import by_button, rifleman
from tests.psions import psion

NAMES = {
    "test": ["character"],
    "learn": ["talent", "character"],
    "tell": ["character", "campaign"],
    "scan": ["target", "second", "third", "psion"],
    "jam": ["target", "psion"],
    "cookoff": ["target", "psion"],
    "view": ["place", "psion"],
    "drop": ["power", "psion"],
    **{command: ["psion"] for command in ("status", "patch", "set", "net", "sense", "deflect", "warn")},
}
BUTTONS = [
    ("Deflection", None),
    ("Active Scan", None),
    ("Recon by Mind", "Crew"),
    *((power, "Thug 1") for power in ("Surface Scan", "Jam Weapon", "Cook Off")),
    ("Stim patch", None),
]


async def play(game, enemies):
    await game.start()
    sera, kade = psion(PSI=60, gear=["Psionic stim patch"] * 2), rifleman()
    kade.inventory.arms[0].inoperable = True
    await game.give(game.ann, sera)
    await game.give(game.bob, kade)
    await game.run(game.bob, "gear strip")
    await game.suggest(game.bob, "gear strip", "character")
    await game.press(game.gm, await game.run(game.bob, "psi test"), "Refuse")
    tested = await game.press(game.gm, await game.run(game.bob, "psi test"), "Allow")
    await game.press(game.bob, tested, "Telepathy")
    await game.run(game.bob, "psi learn", talent="Awareness")
    game.rng.load(6, 6)
    await game.run(game.ann, "psi view", place="The cellar")
    await game.submit(game.gm, await game.press(game.gm, game.dms(game.gm)[-1], "Answer"), text="Two hostages")
    await game.run(game.gm, "psi tell", character="Sera", text="And a guard")
    await game.run(game.ann, "psi patch")
    await game.run(game.gm, "clock advance", duration="1 day")

    await game.run(game.gm, "combat start")
    foes = {"npc": "Mercenary Operator", "zone": "Crew", "side": "Opposition"}
    await game.run(game.gm, "combat add", name="Thug", count=enemies, **foes)
    for command, options in NAMES.items():
        for option in options:
            await game.suggest(game.gm, f"psi {command}", option)

    async def on_her_turn(command, **options):
        while not (await game.run(game.ann, "combat status")).message.embeds[0].title.endswith("Sera's turn"):
            await game.run(game.gm, "combat next")
        game.rng.load(6, 6, 1, 1)
        seen = await game.run(game.ann, command, **options)
        await game.run(game.gm, "combat next")
        return seen

    await on_her_turn("psi net")
    await on_her_turn("psi deflect")
    await game.run(game.ann, "psi drop")
    await game.run(game.gm, "combat add", name="Lurker", hidden=True, **foes)
    await game.press(game.ann, (await on_her_turn("psi sense")).messages[1], "Call it out")
    await game.run(game.gm, "combat add", name="Sniper", hidden=True, **foes)
    await on_her_turn("psi view", place="Crew")
    await game.run(game.ann, "psi warn")
    await on_her_turn("psi scan", target="Thug 1", second="Thug 2")
    await on_her_turn("combat move", target="Thug 1")
    await by_button(game, "Sera", "Coordination Net")
    await by_button(game, "Sera", "Drop")
    for label, option in BUTTONS:
        await by_button(game, "Sera", label, option, (1, 1))
    await on_her_turn("psi jam", target="Thug 1")
    await on_her_turn("psi cookoff", target="Thug 1")
    await game.run(game.gm, "psi set", strain=5, psion="Sera")
    await game.run(game.ann, "psi status")
    game.rng.load(6, 6)
    thrown = await game.run(game.gm, "explosive throw", target="Sera", who="Thug 3", explosive="Frag grenade")
    await game.press(game.ann, thrown, "Let it land")


async def small(game):
    await play(game, 3)


async def large(game):
    await play(game, 36)
