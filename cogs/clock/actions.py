"""Moving a campaign's clock."""

from typing import NamedTuple

from cogs.clock import text
from cogs.shared.table import Table
from db.records.character import Character
from rules.cepheus.recovery import Passage, pass_time
from rules.cepheus.sheet import Sheet
from rules.durations import DAY, reading, spoken
from rules.errors import Refusal

LAST_DAY = 9_999_999


class Elapsed(NamedTuple):
    """`changes` holds what players may know. `clock` is None where time passed for one character alone."""

    seconds: int
    clock: int | None
    changes: list[tuple[Sheet, Passage]]
    resting: bool = True


async def sheets(table: Table) -> list[Sheet]:
    """The campaign's 334 Cepheus characters, by name."""
    found = await table.records.find(Character, campaign=table.require_campaign().id)
    return sorted((each.sheet for each in found if isinstance(each.sheet, Sheet)), key=lambda sheet: sheet.name)


async def advance(table: Table, seconds: int, *, resting: bool = True) -> Elapsed:
    """Move the clock for the whole campaign, and journal what that changed. The caller checks who may.

    Log the cause afterwards, since `/undo` describes a change by its last entry.
    """
    campaign = table.require_campaign()
    if campaign.clock + seconds >= LAST_DAY * DAY:
        raise Refusal(f"The clock stops at day {LAST_DAY:,}. Wind it back with /clock set.")
    campaign.clock += seconds
    passed = [(one, pass_time(table.book, one, seconds, table.dice, resting=resting)) for one in await sheets(table)]
    elapsed = Elapsed(seconds, campaign.clock, [each for each in passed if each[1]], resting)
    news = [f"The clock moved {spoken(seconds)}, to {reading(campaign.clock)}", *text.accounts(elapsed.changes)]
    table.log("clock", ". ".join(news))
    return elapsed


def set_clock(table: Table, day: int | None, seconds: int | None) -> int:
    """Change the date or the time of day. No time passes for anyone."""
    campaign = table.require_gm("set the clock")
    if day is None and seconds is None:
        raise Refusal("Give a day, a time or both. To let time pass, use /clock advance.")
    days, since_midnight = divmod(campaign.clock, DAY)
    campaign.clock = (days if day is None else day - 1) * DAY + (since_midnight if seconds is None else seconds)
    table.log("clock", f"{table.caller.name} set the clock to {reading(campaign.clock)}")
    return campaign.clock
