"""Writing a tab-delimited sector file."""

import re
from collections.abc import Collection

from rules.worlds.world import World

_STANDARD = ("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars")
# A quotation mark counts, because a spreadsheet removes it and reads what is inside.
_FORMULA = re.compile("'*[-=+@\"＝＋－＠]")


def guarded(cell: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the cell."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cells(world: World) -> dict[str, str]:
    system = world.bases, world.remarks, world.zone, world.pbg, world.allegiance, world.stars
    standard = dict(zip(_STANDARD, (world.hex, world.name, world.uwp, *system), strict=True))
    return {**dict(world.extras), **standard, "Tags": " | ".join(world.tags), "Description": world.notes}


def write_sector(worlds: Collection[World]) -> str:
    rows = [_cells(world) for world in worlds]
    headings = list(dict.fromkeys([*_STANDARD, *(heading for row in rows for heading, cell in row.items() if cell)]))
    lines = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    return "".join("\t".join(map(guarded, line)) + "\n" for line in lines)
