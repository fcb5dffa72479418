"""Reading a sector file: tab-delimited, column-delimited or legacy SEC."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.decoding import decoded
from rules.errors import Refusal
from rules.names import NAME_LENGTH, tidy
from rules.worlds import uwp
from rules.worlds.exporting import unguarded
from rules.worlds.hexes import PLACES
from rules.worlds.layouts import MOST_COLUMNS, Cells, Layout, layout_under, legacy_cells, looks_like_a_world
from rules.worlds.world import NOTES_LENGTH, World, remarks_in

MOST_LINES = 20_000
LONGEST_LINE = 4_000
_COMMENTS = ("#", "$", "@")
_FILLER = ' \t,;-="\x1a\ufeff'
_QUOTED_CELL = re.compile(r'(?<=\t)"[^"\t]*(?:""[^"\t]*)*"(?![^\t\n])|(?<![^\n])"[^"\t]*"(?=\t)')
_SHORT = {"Name", "Bases", "PBG", "Allegiance"}
# The map's own name and the hex already say these.
_IMPLIED = ("Sector", "SS")


@dataclass(slots=True)
class Survey:
    """`faults` gives the cause for each line that should have been a world. `skipped` are titles and legends."""

    worlds: dict[str, World] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)


def _lines(data: bytes) -> Iterator[tuple[int, str, str]]:
    """Each line with its number and the line after it."""
    text = decoded(data).replace("\0", "").replace("\v", " ").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"That file has over {MOST_LINES:,} lines. A sector holds at most {len(PLACES):,} worlds.")
    # A spreadsheet quotes a cell that has line breaks in it, and its row is still one row.
    lines = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\v"), text).split("\n")
    number = 1
    for line, following in pairwise([*lines, ""]):
        yield number, line, following
        number += 1 + line.count("\v")


def read_sector(data: bytes) -> Survey:
    survey = Survey()
    first_seen: dict[str, int] = {}
    layout: Layout | None = None
    for number, line, following in _lines(data):
        if line.lstrip(" ").startswith(_COMMENTS) or not line.strip(_FILLER):
            continue
        try:
            if len(line) > LONGEST_LINE:
                raise Refusal(f"It is over {LONGEST_LINE:,} characters long.")
            if headed := layout_under(line, following):
                layout = headed
            elif not (world := _world_in(line, layout)):
                survey.skipped.append(number)
            elif world.hex in survey.worlds:
                raise Refusal(f"Hex {world.hex} is already taken, by line {first_seen[world.hex]}.")
            else:
                survey.worlds[world.hex], first_seen[world.hex] = world, number
        except Refusal as fault:
            survey.faults[number] = str(fault)
    if not survey.worlds and b"\0" in data:
        raise Refusal("That is not a text file. From a spreadsheet, save it as tab-delimited text.")
    if len({heading for world in survey.worlds.values() for heading, _ in world.extras}) > MOST_COLUMNS:
        raise Refusal(f"That file has over {MOST_COLUMNS} columns. Remove those that you do not need.")
    return survey


def _world_in(line: str, layout: Layout | None) -> World | None:
    cells = layout(line) if layout else {}
    # A legacy file's legend can read like a header, though its rows do not follow it.
    if not cells or ("\t" not in line and not (cells["UWP"].strip() and _padded(cells["Hex"].strip(), 4) in PLACES)):
        cells = legacy_cells(line) or cells
    place = cells.get("Hex", "").strip()
    # Prose that is cut at a header's columns fills every cell too, so only with tabs do filled cells prove a row.
    is_row = place.isdecimal() or ("\t" in line and place and cells["UWP"].strip())
    if cells and (is_row or looks_like_a_world(line)):
        return _world({heading: _value(heading, cell) for heading, cell in cells.items()})
    if looks_like_a_world(line):
        raise Refusal("It needs a four-digit hex and then a UWP, such as 0101 A788899-8.")
    return None


def _value(heading: str, cell: str) -> str:
    text = cell.strip()
    if not text.strip("-\u200b\ufeff"):
        return ""
    return tidy(unguarded(text), f"{heading} column", NAME_LENGTH if heading in _SHORT else NOTES_LENGTH)


def _padded(cell: str, width: int) -> str:
    """A spreadsheet takes a hex or a PBG for a number, and drops its leading zeros."""
    digits = unicodedata.normalize("NFKC", cell).removesuffix(".0")
    return digits.zfill(width) if digits.isdecimal() else cell


def _world(cells: Cells) -> World:
    def take(heading: str) -> str:
        return cells.pop(heading, "")

    typed, pbg, zone = take("Hex"), take("PBG"), take("Zone").upper()[:1]
    if (place := _padded(typed, 4)) not in PLACES:
        raise Refusal(f"“{typed[:20]}” is not a hex from 0101 to 3240.")
    return World(
        hex=place,
        name=take("Name"),
        uwp=uwp.read(take("UWP")),
        bases=take("Bases"),
        remarks=" ".join(remarks_in(take("Remarks"))),
        zone="" if zone == "G" else zone,
        pbg=_padded(pbg, 3),
        allegiance=take("Allegiance"),
        stars=take("Stars"),
        tags=tuple(tidy(tag, "tag") for tag in take("Tags").split("|")[:2] if tag.strip()),
        notes=take("Description"),
        extras=tuple(sorted((key, value) for key, value in cells.items() if key and value and key not in _IMPLIED)),
    )
