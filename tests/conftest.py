import logging

import pytest
from hypothesis import settings

from bot import create_bot
from tests.harness import Game
from tests.loaded_dice import LoadedRandom

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(tmp_path / "jumpdeck.db", LoadedRandom())


@pytest.fixture
async def game(simcord_env, caplog):
    """A server with no campaign yet. An error in the bot's log fails the test."""
    app = simcord_env.bot.app
    played = Game(simcord_env, app.store.path, app.rng)
    await simcord_env.settle()
    yield played
    await played.store.close()
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture
async def campaign(game):
    """The same server, once its GM has started a campaign in the channel."""
    await game.start()
    return game
