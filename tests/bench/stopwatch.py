"""A game that times each interaction, beside a bare discord.py reply in the same run."""

import gc
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import discord
import simcord
from simcord.http import router

from bot import create_bot
from db.change import Change
from db.store import Store
from tests.harness import Game
from tests.loaded_dice import LoadedRandom

BIG_FIGHT = 40


class Sample(NamedTuple):
    cpu: float
    wall: float
    requests: int
    budget: int | None
    simulator: float


@discord.app_commands.command()
async def bare(interaction: discord.Interaction):
    """The cheapest possible answer."""
    await interaction.response.send_message("ok")


class TimedGame(Game):
    """`samples` collects by name. A sample's budget is its target, as a multiple of the bare reply's CPU."""

    def __init__(self, env, database, rng, samples):
        super().__init__(env, database, rng)
        self.samples = samples
        self.budget = 3
        self.simulator = 0

    def classify(self, change, statements):
        fights = [record for record, _ in change._loaded.values() if record.kind == "fight"]
        if any(len(fight.battle.combatants) >= BIG_FIGHT for fight in fights):
            self.budget = 8
        elif statements:
            self.budget = 6

    def serve(self, dispatch, *request, **options):
        """simcord copies and checks each reply, which is Discord's work, but counts in a sample's CPU all the same."""
        start = time.thread_time()
        try:
            return dispatch(*request, **options)
        finally:
            self.simulator += time.thread_time() - start

    async def act(self, name, action):
        result = await self._timed(name, action)
        if not name.endswith("bare") and not self.overlapping:
            await self._timed("bare", self.ann.slash(self.bare_channel, "bare"))
        return result

    async def _timed(self, name, action):
        self.budget, sent, files = 3, len(self.env.http_requests), len(self.env.backend.cdn._blobs)
        self.simulator = 0
        wall, cpu = time.perf_counter(), time.process_time()
        result = await super().act(name, action)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        paths = [request.path for request in self.env.http_requests[sent:]]
        requests = next((number for number, path in enumerate(paths, 1) if path.endswith("/callback")), 0)
        has_file = len(self.env.backend.cdn._blobs) > files
        if not self.overlapping:
            budget = None if has_file else self.budget
            self.samples.setdefault(name, []).append(Sample(cpu, wall, requests, budget, self.simulator))
        return result


@asynccontextmanager
async def timed_game(samples, seed=0, prepare=None):
    """`prepare` may fill the database file before the bot opens it."""
    with TemporaryDirectory() as folder:
        database, rng = Path(folder) / "bench.db", LoadedRandom(seed)
        if prepare:
            prepare(database)
        bot = create_bot(database, rng)
        bot.tree.add_command(bare)
        async with simcord.run(bot) as env:
            game = TimedGame(env, database, rng, samples)
            game.bare_channel = game.guild.create_text_channel("bare")
            await env.settle()
            statements, drain = Change.statements, Store.drain

            def watched(change):
                game.classify(change, made := statements(change))
                return made

            async def drained(store, *statement):
                game.budget = 6
                await drain(store, *statement)

            gc.collect()
            gc.freeze()  # As `jumpdeck run` does.
            try:
                with (
                    patch.object(Change, "statements", watched),
                    patch.object(Store, "drain", drained),
                    patch.object(router, "dispatch", partial(game.serve, router.dispatch)),
                ):
                    yield game
            finally:
                gc.unfreeze()
                await game.store.close()
