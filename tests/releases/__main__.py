"""`python -m tests.releases` writes this release's fixtures. Those of a published release are never written again."""

import asyncio
import gzip
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot import create_bot
from tests.harness import Game
from tests.loaded_dice import LoadedRandom
from tests.releases import campaign


async def written(database):
    rng = LoadedRandom()
    async with simcord.run(create_bot(database, rng)) as env:
        game = Game(env, database, rng)
        try:
            await campaign.seat_the_regulars(game)
            files = await campaign.play(game)
        finally:
            await game.store.close()
    return {**files, "jumpdeck.db": database.read_bytes()}


folder = Path(__file__).parent / version("jumpdeck")
folder.mkdir(exist_ok=True)
with TemporaryDirectory() as scratch:
    for name, data in asyncio.run(written(Path(scratch) / "jumpdeck.db")).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
print(f"Wrote {folder}")
