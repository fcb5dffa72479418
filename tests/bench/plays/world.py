from db.records.campaign import Campaign
from db.records.world import SavedWorld
from rules.worlds.uwp import TRAITS
from rules.worlds.world import World


async def play(game, saved):
    gm, ann = game.gm, game.ann
    await game.pick(ann, await game.run(ann, "world roll"), "size")
    await game.run(ann, "world decode", uwp="A788899-8")
    await game.start()
    (campaign,) = await game.stored(Campaign)
    async with game.store.change(game.guild.id) as change:
        for number in range(saved):
            change.add(SavedWorld(campaign=campaign.id, owner=gm.id, world=World(f"World {number}", "C675554-8")))
    for number in range(3):
        name = f"Tern {number}"
        for option in (*TRAITS, "tag", "second_tag"):
            await game.suggest(gm, "world roll", option)
            await game.suggest(gm, "world edit", option)
        for command in ("show", "edit", "delete", "hide", "reveal"):
            await game.suggest(gm, f"world {command}", "name", "wor")
        rolled = await game.pick(gm, await game.run(gm, "world roll", name=name, starport="A"), "law")
        form = await game.press(gm, await game.press(gm, rolled, "Save"), "Edit")
        await game.submit(gm, form, name=name, uwp="A788899-8", description="Windy.")
        edited = await game.run(gm, "world edit", name=name, law="3")
        await game.pick(gm, await game.press(gm, edited, "Reroll"), "size")
        await game.press(gm, await game.run(ann, "world show", name=f"World {number}"), "🎲 Tags")
        listed = await game.press(ann, await game.run(ann, "world list"), "Next")
        await game.pick(ann, listed, listed.options[0])
        await game.press(gm, await game.run(gm, "world hide", name=name), "Reveal")
        await game.run(gm, "world hide", name=name)
        await game.run(gm, "world reveal", name=name)
        await game.run(gm, "world delete", name=name)


async def small(game):
    await play(game, 26)


async def large(game):
    await play(game, 990)
