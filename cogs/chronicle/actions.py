"""Reading a campaign's journal."""

from itertools import pairwise

from cogs.shared.table import Table
from db.journal import Line, Reader, Search

SESSION_GAP = 6 * 3600 * 10**6
_LONGEST_SESSION = 1000


async def own_lines(table: Table, search: Search, most: int = -1) -> list[Line]:
    """What the caller may read, for a private answer."""
    campaign = table.require_campaign()
    return await table.records.lines(campaign.id, Reader(table.user, campaign.gms.get(table.user)), search, most)


async def last_session(table: Table) -> list[Line]:
    """What the whole table may read, back to the last long pause, oldest first."""
    lines = await table.records.lines(table.require_campaign().id, Reader(), Search(), _LONGEST_SESSION)
    pauses = (n for n, (later, earlier) in enumerate(pairwise(lines), 1) if later.stamp - earlier.stamp > SESSION_GAP)
    return lines[: next(pauses, None)][::-1]
