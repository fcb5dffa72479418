"""Reading a sector file: tab-delimited, column-delimited or legacy SEC."""

import re
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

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
_LONG = {"Remarks", "Stars", "Description", "Tags"}
# The map's own name and the hex already say these.
_IMPLIED = ("Sector", "SS")


@dataclass(slots=True)
class Survey:
    """`faults` gives the cause for each line that should have been a world. `skipped` are titles and legends."""

    worlds: dict[str, World] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)


def read_sector(data: bytes) -> Survey:
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if text is None or "\0" in str(text):
        raise Refusal("That is not a text file. From a spreadsheet, save it as tab-delimited text.")
    lines = re.split(r"\r\n|\r|\n", str(text), maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise Refusal(f"That file has over {MOST_LINES:,} lines. A sector holds at most {len(PLACES):,} worlds.")
    survey = Survey()
    first_seen: dict[str, int] = {}
    layout: Layout | None = None
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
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
    if len({heading for world in survey.worlds.values() for heading, _ in world.extras}) > MOST_COLUMNS:
        raise Refusal(f"That file has over {MOST_COLUMNS} columns. Remove those that you do not need.")
    return survey


def _world_in(line: str, layout: Layout | None) -> World | None:
    cells = layout(line) if layout else legacy_cells(line)
    place = cells.get("Hex", "").strip()
    # Prose that is cut at a header's columns fills every cell too, so filled cells prove a row only where there are tabs.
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
    return tidy(unguarded(text), f"{heading} column", NOTES_LENGTH if heading in _LONG else NAME_LENGTH)


def _world(cells: Cells) -> World:
    def take(heading: str) -> str:
        return cells.pop(heading, "")

    # A spreadsheet drops the leading zeros of a hex and of a PBG.
    typed, pbg, zone = take("Hex"), take("PBG"), take("Zone").upper()[:1]
    if (place := typed.zfill(4)) not in PLACES:
        raise Refusal(f"“{typed}” is not a hex from 0101 to 3240.")
    return World(
        hex=place,
        name=take("Name"),
        uwp=uwp.read(take("UWP")),
        bases=take("Bases"),
        remarks=" ".join(remarks_in(take("Remarks"))),
        zone="" if zone == "G" else zone,
        pbg=pbg.zfill(3) if pbg.isdecimal() else pbg,
        allegiance=take("Allegiance"),
        stars=take("Stars"),
        tags=tuple(tidy(tag, "tag") for tag in take("Tags").split("|")[:2] if tag.strip()),
        notes=take("Description"),
        extras=tuple(sorted((key, value) for key, value in cells.items() if key and value and key not in _IMPLIED)),
    )
