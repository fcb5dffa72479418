import pytest

from tests.mock_discord import mock_discord


@pytest.fixture
async def discord_mock(tmp_path):
    async with mock_discord(tmp_path / "host") as mock:
        yield mock
