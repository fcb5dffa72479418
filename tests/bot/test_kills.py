"""SIGKILL under load. `JUMPDECK_KILLS=200` runs the long form."""

import asyncio
import os
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

KILLS = int(os.environ.get("JUMPDECK_KILLS", "3"))
TABLES = 8
SERVERS = 20


async def test_every_acknowledged_change_survives_a_kill_and_none_is_half_stored(discord_mock):
    moments, numbers, acknowledged = Random(8), count(1), {}

    async def play():
        """Each campaign is started and then renamed twice, and its name says how many changes it has had."""
        while True:
            table = next(numbers)
            seat = {"user": table, "channel": table, "server": 1 + table % SERVERS}
            for step, command in enumerate(("campaign start", "campaign settings", "campaign settings"), 1):
                name = f"Table {table} step {step}"
                assert name in await discord_mock.slash(command, name=name, **seat)
                acknowledged[table] = step

    for _ in range(KILLS):
        bot = await discord_mock.start_bot()
        await discord_mock.slash("roll", channel=10**9)
        players = [asyncio.create_task(play()) for _ in range(TABLES)]
        await asyncio.sleep(moments.uniform(0.05, 0.6))
        assert not any(player.done() for player in players), [player.result() for player in players if player.done()]
        bot.kill()
        await bot.wait()
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)

        # Read-only, so that recovering the write-ahead log for good is left to the bot's next start.
        with closing(sqlite3.connect(f"file:{discord_mock.folder}/jumpdeck.db?mode=ro", uri=True)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            labels = dict(database.execute("SELECT id, label FROM records WHERE kind = 'campaign'"))
            steps = {campaign: int(label.split()[-1]) for campaign, label in labels.items()}
            assert steps == dict(database.execute("SELECT campaign, count(*) FROM journal GROUP BY campaign"))
            seated = dict(database.execute("SELECT holder, campaign FROM seats WHERE role = 'channel'"))
        assert len(seated) == len(steps)
        assert all(steps[seated[table]] >= step for table, step in acknowledged.items())

    assert acknowledged
    print(f"{KILLS} kills, {sum(acknowledged.values())} acknowledged changes, none lost")
