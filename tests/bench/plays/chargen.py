from db.records.campaign import Revision
from rules.rulebook import shipped

EXTRAS = ("Auto term", "Auto life", "More options")


async def by_hand(game, shown):
    """Take the first answer each time, which serves all seven terms."""
    while "Auto life" in shown.buttons:
        if "Another term" in shown.buttons:
            shown = await game.press(game.ann, shown, "Another term")
        elif menu := next((control for control in shown.controls if "options" in control), None):
            values = [option["value"] for option in menu["options"]]
            shown = await game.pick(game.ann, shown, *values[: menu["max_values"]])
        else:
            shown = await game.press(game.ann, shown, next(label for label in shown.buttons if label not in EXTRAS))
    return shown


async def every_command(game, terms):
    shown = await game.run(game.ann, "chargen start")
    await game.press(game.ann, shown, "Auto term")
    await game.suggest(game.ann, "chargen resume", "name")
    await game.suggest(game.ann, "chargen cancel", "name")
    await game.run(game.ann, "chargen resume")
    shown = await game.press(game.ann, await game.run(game.ann, "chargen cancel"), "Take it back")
    await game.press(game.ann, shown, "Auto life")
    await game.suggest(game.ann, "chargen quick", "career", "ma")
    await game.run(game.ann, "chargen quick", terms=terms)
    await game.run(game.ann, "chargen quick", career="Marine", terms=terms)


async def small(game):
    await every_command(game, 2)
    await by_hand(game, await game.run(game.ann, "chargen start"))
    await game.start(hardcore=True, characteristics="gritty")
    shown = await game.run(game.ann, "chargen start")
    game.rng.load(*[1] * 100)
    shown = await by_hand(game, shown)
    game.rng.load()
    await game.press(game.ann, shown, "Start another")


async def large(game):
    await game.start()
    careers = dict.fromkeys((f"Agent {number}" for number in range(60)), shipped("cepheus/careers")["careers"]["Agent"])
    async with game.store.change(game.guild.id) as change:
        campaign = await change.campaign_at(game.channel.id)
        campaign.revision = change.add(
            Revision(campaign=campaign.id, overlay={"cepheus/careers": {"careers": careers}})
        ).id
    await every_command(game, 7)
    shown = await game.run(game.ann, "chargen start")
    shown = await game.pick(game.ann, shown, "Frontier")
    shown = await game.pick(game.ann, shown, *shown.options[: shown.controls[0]["max_values"]])
    await by_hand(game, await game.press(game.ann, shown, "More options"))
