"""A check by the rules of the character's own game."""

from collections.abc import Iterable

from cogs.drifters import checks as drifters
from cogs.roll import cepheus
from cogs.roll.request import CheckRequest
from cogs.shared import lookup
from cogs.shared.answering import completes
from cogs.shared.cards import Answer, Json
from cogs.shared.table import Table
from cogs.shared.text import Md
from db.records.character import AnySheet, Character
from rules.cepheus.checks import CheckRules, checkable
from rules.cepheus.sheet import Sheet
from rules.drifters.sheet import Drifter
from rules.errors import Refusal


async def check(table: Table, character: Character, request: CheckRequest, ability: str | None = None) -> Answer:
    if isinstance(character.sheet, Drifter):
        return await drifters.check(table, character, request, ability)
    if ability:
        raise Refusal(f"The ability option is for Void Drifters, and {character.label} is a 334 Cepheus character.")
    return await cepheus.check(table, character, request)


async def roll_line(table: Table, character: Character, request: CheckRequest) -> tuple[Md, list[Json]]:
    """Rolled at once, for a card that holds several characters' checks. It comes with any offer of a reroll."""
    if isinstance(character.sheet, Drifter):
        return drifters.roll_line(table, character, request), []
    return await cepheus.roll_line(table, character, request)


def understood(table: Table, request: CheckRequest, character: Character | None) -> CheckRequest:
    """The request with each name spelt as the rules spell it, or a refusal."""
    read = drifters.understood if _is_drifting(table, character.sheet if character else None) else cepheus.understood
    return read(table, request, character)


def _is_drifting(table: Table, sheet: AnySheet | None) -> bool:
    """The sheet's game, or with no sheet the campaign's."""
    plays = sheet or table.campaign
    return plays is not None and plays.game == "void-drifters"


async def _sheet(table: Table) -> AnySheet | None:
    try:
        return (await lookup.character(table, table.caller.filled.get("character"))).sheet
    except Refusal:
        return None


@completes
async def skill_names(table: Table) -> Iterable[str]:
    sheet = await _sheet(table)
    if _is_drifting(table, sheet):
        return drifters.checkable(table.book, sheet if isinstance(sheet, Drifter) else None)
    return checkable(table.book, sheet if isinstance(sheet, Sheet) else None)


@completes
async def difficulty_names(table: Table) -> Iterable[str]:
    drifting = _is_drifting(table, await _sheet(table))
    return drifters.difficulty_names(table.book) if drifting else table.book[CheckRules].difficulties


@completes
async def characteristic_names(table: Table) -> Iterable[str]:
    drifting = _is_drifting(table, await _sheet(table))
    return drifters.characteristic_names(table.book) if drifting else table.book[CheckRules].characteristics


@completes
async def ability_names(table: Table) -> Iterable[str]:
    sheet = await _sheet(table)
    return drifters.ability_names(table.book, sheet) if isinstance(sheet, Drifter) else []
