"""Discord misbehaving, or the bot running late, after a change is stored."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from cogs.shared import deadline
from db.records.secret import Secret
from tests.harness import text_of
from tests.sheets import sheet


@contextmanager
def running_late():
    """simcord's clock stands still while the bot works, so here the deadline's timer goes off at once."""
    loop = asyncio.get_running_loop()
    call_later = loop.call_later

    def early(delay, *args, **options):
        return loop.call_soon(*args) if delay == deadline.PATIENCE_SECONDS else call_later(delay, *args, **options)

    with patch.object(loop, "call_later", early):
        yield


@pytest.mark.parametrize(("command", "private"), [("roll", False), ("campaign log", True)])
async def test_a_late_answer_is_acknowledged_first_and_keeps_its_audience(campaign, command, private):
    with running_late():
        seen = await campaign.run(campaign.ann, command)
    assert seen.messages[0].content == "Working on it…"
    assert [message.ephemeral for message in seen.messages] == [True, private]


async def test_a_late_press_still_updates_its_message(campaign):
    await campaign.give(campaign.ann, sheet("Kade"))
    asked = await campaign.run(campaign.gm, "gm ask", skill="Recon")
    with running_late():
        assert (await campaign.press(campaign.ann, asked, "Roll")).result.deferred
    assert "Effect" in text_of([campaign.newest()])


async def test_an_ordinary_answer_takes_one_request(campaign):
    sent = len(campaign.env.http_requests)
    await campaign.run(campaign.ann, "roll")
    assert len(campaign.env.http_requests) == sent + 1


async def test_a_secret_reaches_the_gm_even_if_the_players_answer_is_lost(campaign):
    campaign.env.inject_error("POST", "/interactions/*/*/callback", status=500, times=1)
    await campaign.run(campaign.ann, "roll", dice="1d1+7000", secret=True)
    assert "7001" in text_of(campaign.dms(campaign.gm))
    assert "7001" not in campaign.all_seen_by(campaign.ann)


async def test_a_change_whose_answer_is_lost_is_reported_as_saved(campaign):
    await campaign.give(campaign.ann, sheet("Kade"))
    campaign.env.inject_error("POST", "/interactions/*/*/callback", status=500, times=1)
    assert (await campaign.run(campaign.ann, "stress add", amount=2)).refused("is saved")
    assert (await campaign.sheet("Kade")).stress.points == 2


async def test_revealing_into_a_deleted_channel_says_so_and_keeps_the_secret(campaign):
    side = campaign.guild.create_text_channel("side")
    await campaign.run(campaign.gm, "campaign link", where=side)
    await campaign.run(campaign.gm, "gm note", where=side, text="The purser did it")
    campaign.env.backend.delete_channel(side.id)
    seen = await campaign.press(campaign.gm, campaign.dms(campaign.gm)[-1], "Reveal")
    assert "could not post" in seen.text
    assert len(await campaign.stored(Secret)) == 1
    listed = await campaign.run(campaign.gm, "gm secrets")
    again = await campaign.press(campaign.gm, await campaign.pick(campaign.gm, listed, listed.options[0]), "Reveal")
    await campaign.press(campaign.gm, again, "Post it")
    assert "purser" in campaign.all_seen_by(campaign.ann)


async def test_a_fight_goes_on_after_its_tracker_is_deleted(campaign):
    await campaign.give(campaign.ann, sheet("Kade"))
    tracker = await campaign.run(campaign.gm, "combat start")
    campaign.env.backend.delete_message(campaign.channel.id, tracker.message.id)
    assert "Kade" in (await campaign.run(campaign.ann, "combat status")).text
