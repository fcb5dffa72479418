from db.beats import Beat, to_json
from db.journal import Entry
from db.records.campaign import Campaign
from tests.harness import file_of
from tests.sheets import sheet


async def play(game, entries, macros):
    await game.start()
    await game.give(game.ann, sheet("Kade", {"Pilot": 1}))
    (campaign,) = await game.stored(Campaign)
    async with game.store.change(game.guild.id) as change:
        for number in range(entries):
            account = f"Kade: Pilot {number % 11 + 2} vs 8+, Success"
            public, secret = ("", account) if number % 7 == 0 else (account, "")
            stamp = campaign.stamp - (number // 200) * 10**11 - number
            beats = to_json([Beat("shone", "Pilot", "Kade")] if number % 7 == 1 else [])
            entry = Entry(campaign.id, None, game.ann.id, stamp, "check", public, secret, None, "3 4", beats)
            change.log(entry, undoable=False)
    for number in range(macros):
        await game.run(game.ann, "macro save", name=f"Dive{number}", dice="2d6+{Pilot}+{DEX} 8+")
    for _ in range(3):
        await game.suggest(game.ann, "roll", "dice", "di")
        await game.run(game.ann, "roll", dice="Dive0 +1")
        await game.run(game.ann, "macro list")
        await game.suggest(game.ann, "macro delete", "name")
        await game.suggest(game.ann, "campaign log", "topic")
        await game.suggest(game.gm, "campaign export", "name")
        page = await game.press(game.ann, await game.run(game.ann, "campaign log", search="pilot 9"), "Older")
        recap = await game.run(game.ann, "campaign recap")
        await game.press(game.ann, recap, "The time before")
    await game.press(game.ann, recap, "Full log")
    await game.run(game.ann, "macro delete", name="Dive0")
    await game.press(game.ann, page, "Whole")
    file = await file_of(await game.run(game.gm, "campaign export"))
    side = game.guild.create_text_channel("side")
    await game.run(game.gm, "campaign import", where=side, file=file)
    await game.pick(game.bob, await game.run(game.bob, "campaign claim", where=side), "Kade")


async def small(game):
    await play(game, 300, 3)


async def large(game):
    await play(game, 100_000, 100)
