"""Reading a campaign's journal."""

from typing import NamedTuple

from cogs.chronicle import story
from cogs.shared.table import Table
from db.journal import Line, Reader, Search

_HOUR = 3600 * 10**6
_SESSION_GAPS = {"live": 6 * _HOUR, "by-post": 72 * _HOUR}
_LONGEST_SESSION = 1000
_BATCH = 250
_FEW = 20


class Session(NamedTuple):
    """`lines` are oldest first."""

    lines: list[Line]
    has_earlier: bool


async def own_lines(table: Table, search: Search, most: int = -1) -> list[Line]:
    """What the caller may read, for a private answer."""
    campaign = table.require_campaign()
    return await table.records.lines(campaign.id, Reader(table.user, campaign.gms.get(table.user)), search, most)


async def session(table: Table, before: int) -> Session:
    """What the whole table may read, from `before` back to the last long pause."""
    campaign = table.require_campaign()
    gap = _SESSION_GAPS[campaign.settings.pace]
    lines: list[Line] = []
    while len(lines) < _LONGEST_SESSION:
        search = Search(before=lines[-1].stamp if lines else before)
        older = await table.records.lines(campaign.id, Reader(), search, _BATCH)
        for line in older:
            if lines and lines[-1].stamp - line.stamp > gap:
                return Session(lines[::-1], has_earlier=True)
            lines.append(line)
        if len(older) < _BATCH:
            return Session(lines[::-1], has_earlier=False)
    return Session(lines[::-1], has_earlier=True)


async def last_story(table: Table, before: int) -> tuple[Session, list[str]]:
    """A roll or two before tonight's game is not the last session, so one with nothing to tell is passed over."""
    latest = await session(table, before)
    told = story.paragraphs(latest.lines)
    if not told and latest.has_earlier and len(latest.lines) < _FEW:
        latest = await session(table, latest.lines[0].stamp)
        told = story.paragraphs(latest.lines)
    return latest, told
