"""Cutting a line of a sector file into cells, under the headings that an export uses."""

import csv
import re
from collections.abc import Callable
from itertools import zip_longest

from rules.errors import Refusal
from rules.names import folded, tidy
from rules.worlds.exporting import unguarded

Cells = dict[str, str]
Layout = Callable[[str], Cells]

MOST_COLUMNS = 40
_SPELLINGS = {
    "Hex": "hex loc location hexnbr",
    "Name": "name world worldname planet planetname",
    "UWP": "uwp upp uppcode uwpcode statistics",
    "Bases": "bases base b",
    "Remarks": "remarks codes tradecodes codescomments",
    "Zone": "zone z travelzone tz",
    "PBG": "pbg",
    "Allegiance": "allegiance a al alg",
    "Stars": "stars stellar stellardata",
    "Nobility": "nobility n",
    "Tags": "tags",
    "Description": "description",
    "Sector": "sector",
    "SS": "ss",
}
_HEADINGS = {spelling: heading for heading, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_MENTIONS_UWP = re.compile("uwp|upp|statistics", re.IGNORECASE)
_RULE = re.compile(r"\s*-+(?: +-+)+\s*")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')

_UWP = r"[A-Za-z?][A-Za-z0-9?]{6}[-–—−](?:(?:na|[12]\d)(?!\S)|[A-Za-z0-9?-])"
_UWP_CELL = re.compile(rf" {_UWP}(?!\S)")
_NAME_FIRST = re.compile(rf"(?P<Name>.*?)(?P<Hex>\d{{4}})\s*(?P<UWP>{_UWP})(?P<rest>.*)")
_HEX_FIRST = re.compile(rf"\s*(?P<Hex>\d{{4}})\s(?P<Name>.*?)\s(?P<UWP>{_UWP})(?P<rest>.*)")
_BROKEN = re.compile(r"(?P<Name>.*?)(?P<Hex>\d{4})\s+(?P<UWP>(?=\S{0,9}[\d?])[A-Z?]\S{4,11})(?P<rest>\s.*|)")
_ANY_UWP = re.compile(r"(?<![A-Za-z0-9])[A-Z?](?=[A-Z]{0,5}[\d?])[A-Z0-9?]{6}-[A-Z0-9?-](?![A-Za-z0-9])")
_BASES = re.compile(r"\s{1,3}([A-Zr0-9*-]|[NKD][SWMV]|RT|CK)(?!\S)")
_PBG = re.compile(r"(?<!\S)(?:([A-Za-z-])\s{1,3})?([0-9X?][0-9A-FX?]{2})(?!\S)")
# Before there were PBGs, a row ended in its zone, a G for a gas giant, and its allegiance.
_CLASSIC_END = re.compile(r"(?<=  )(?:(?P<Zone>[AR])[, ] *)?(?P<giant>G\b *)?(?P<Allegiance>[A-Z][A-Za-z0-9])?$")
_REMARKS_WIDTH = 20
_LAST_ZONE = re.compile(r"\s([ARUF])\s*$")


def layout_under(line: str, following: str) -> Layout | None:
    """How to read the rows below this line, if it is a header."""
    if not _MENTIONS_UWP.search(line):
        return None
    # Commas and semicolons are what a spreadsheet makes of a tab-delimited file.
    for delimiter in "\t,;":
        if headings := _headings(_delimited(line, delimiter)):
            return lambda row: _under(headings, _delimited(row, delimiter))
    if _RULE.fullmatch(following):
        starts = [dashes.start() for dashes in re.finditer("-+", following)]
        if headings := _headings(_cut(line, starts)):
            return lambda row: _under(headings, _cut(row, _realigned(row, starts, headings)))
    return None


def _cut(line: str, starts: list[int]) -> list[str]:
    return [line[start:end] for start, end in zip_longest(starts, starts[1:])]


def _realigned(row: str, starts: list[int], headings: list[str]) -> list[int]:
    """A name that is too long, or was padded by its bytes, moves the columns after it. The UWP shows how far."""
    uwp = headings.index("UWP")
    name = headings.index("Name") if "Name" in headings else uwp
    if name >= uwp or _UWP_CELL.match(row, starts[uwp] - 1) or not (found := _UWP_CELL.search(row, starts[name])):
        return starts
    shift = found.start() + 1 - starts[uwp]
    return [start + shift if column > name else start for column, start in enumerate(starts)]


def _headings(cells: list[str]) -> list[str]:
    known = [_HEADINGS.get(re.sub(r"[ .&]", "", folded(cell)), "") for cell in cells]
    if not {"Hex", "UWP"} <= set(known):
        return []
    headings: list[str] = []
    for heading, cell in zip(known, cells, strict=True):
        if not heading and cell.strip():
            is_remarks = cell.strip().lower() == "notes" and "Remarks" not in known
            heading = "Remarks" if is_remarks else tidy(unguarded(cell.strip()), "heading")
        headings.append(f"{heading} {len(headings) + 1}" if heading and heading in headings else heading)
    while not headings[-1]:
        headings.pop()
    if len(headings) > MOST_COLUMNS:
        raise Refusal(f"The header has over {MOST_COLUMNS} columns.")
    return headings


def _under(headings: list[str], cells: list[str]) -> Cells:
    return dict(zip_longest(headings, cells[: len(headings)], fillvalue=""))


def _delimited(line: str, delimiter: str) -> list[str]:
    if delimiter != "\t":
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    # Tab-delimited sector files do not quote, so a quotation mark is a letter unless a spreadsheet wrapped the cell.
    return [found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell for cell in line.split("\t")]


def looks_like_a_world(line: str) -> bool:
    """Tells a row, even a broken one, from a title or a legend."""
    return bool(_ANY_UWP.search(line) or _NAME_FIRST.fullmatch(line) or _BROKEN.fullmatch(line))


def legacy_cells(line: str) -> Cells:
    """Widths vary and any column but the hex and UWP may be blank, so the others are found from those and the PBG."""
    text = line.expandtabs(2)
    if not (found := _NAME_FIRST.fullmatch(text) or _HEX_FIRST.fullmatch(text) or _BROKEN.fullmatch(text)):
        return {}
    cells = found.groupdict()
    rest = cells.pop("rest")
    if cells["Name"].strip() == ".":
        cells["Name"] = ""
    if bases := _BASES.match(rest):
        cells["Bases"], rest = bases[1], rest[bases.end() :]
    if pbg := _PBG.search(rest):
        after, rest = rest[pbg.end() :], rest[: pbg.start()]
        cells["Zone"], cells["PBG"] = pbg.groups("")
        # A blank allegiance leaves a gap before the stars.
        if allegiance := re.match(r"\s{1,2}(\S{1,4})(?!\S)", after):
            cells["Allegiance"], after = allegiance[1], after[allegiance.end() :]
        cells["Stars"] = after
    elif end := _CLASSIC_END.search(rest.rstrip(), _REMARKS_WIDTH):
        cells |= {
            "Zone": end["Zone"] or "",
            "PBG": "??1" if end["giant"] else "",
            "Allegiance": end["Allegiance"] or "",
        }
        rest = rest[: end.start()]
    if not cells.get("Zone") and (zone := _LAST_ZONE.search(rest)):
        cells["Zone"], rest = zone[1], rest[: zone.start()]
    return cells | {"Remarks": rest}
