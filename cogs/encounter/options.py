"""Autocomplete for the encounter tables."""

from collections.abc import Iterable
from typing import Any

from cogs.shared.answering import completes
from cogs.shared.table import Table
from rules.encounters.tables import Encounters


def results(chart: str) -> Any:
    """An autocomplete of one table's rows."""

    @completes
    async def labels(table: Table) -> Iterable[str]:
        return [row.label for row in table.book[Encounters].chart(chart).rows.values()]

    return labels


@completes
async def terrain_names(table: Table) -> Iterable[str]:
    return table.book[Encounters].terrains
