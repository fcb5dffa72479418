"""Saving rolls, and turning a macro's name or a sheet's values into dice."""

import re
from typing import NamedTuple

from cogs.shared import lookup
from cogs.shared.table import Table
from db.records.character import AnySheet, Character
from db.records.macro import Macro
from rules.cepheus import checks
from rules.cepheus.sheet import Sheet
from rules.dice.notation import MAX_LENGTH, parse
from rules.drifters import checks as drifters
from rules.drifters import notation as pools
from rules.errors import Refusal
from rules.names import folded, match, tidy
from rules.rulebook import Rulebook

MOST_MACROS = 100

_SHEET_VALUE = re.compile(r"\{([^{}]{1,80})\}")
_SIGN_BEFORE = re.compile(r"[+−–-]\s*$")
_GAP_AFTER = re.compile(r"$|[\s+−–;#-]")
_DICE_FIRST = re.compile(r"\s*(?:[\d(+−–-]|d[\d%]|(?:d|boon|bane|flux)\b)", re.IGNORECASE)
_CHANGE = re.compile(r"\s*(?:[+−–#]|-(?![^\W\d]{2}))|\s+(?:\d|[>≥]|vs\b|boon\b|bane\b)", re.IGNORECASE)


async def save(table: Table, name: str, dice: str, for_character: str | None) -> Macro:
    name = tidy(name)
    if _DICE_FIRST.match(name) or _CHANGE.search(name) or "{" in name:
        raise Refusal(f"“{name}” could be mistaken for dice. Name it in words, such as Snap shot.")
    if len(dice) > MAX_LENGTH:
        raise Refusal(f"That roll has {len(dice):,} characters, and the limit is {MAX_LENGTH:,}.")
    character = await lookup.own_character(table, for_character) if for_character else None
    filled = await _with_sheet_values(table, dice, character)
    if not pools.parse(filled):
        parse(filled)
    macros = await table.records.find(Macro, owner=table.user)
    saved = Macro(name=name, dice=dice.strip(), character=character.id if character else None, owner=table.user)
    replaced = [old for old in macros if (folded(old.name), old.character) == (folded(name), saved.character)]
    if len(macros) - len(replaced) >= MOST_MACROS:
        raise Refusal(f"You can keep {MOST_MACROS} macros. Remove one with /macro delete.")
    for old in replaced:
        table.records.delete(old)
    return table.records.add(saved)


async def usable(table: Table) -> dict[str, Macro]:
    """The caller's macros by name. Their active character's own take precedence."""
    macros = await table.records.find(Macro, owner=table.user)
    active = await lookup.active_character(table) if any(macro.character for macro in macros) else None
    general = {folded(macro.name): macro for macro in macros if macro.character is None}
    own = {folded(macro.name): macro for macro in macros if active and macro.character == active.id}
    return {macro.name: macro for _, macro in sorted((general | own).items())}


async def every(table: Table) -> dict[str, Macro]:
    """All the caller's macros, each labelled with its character."""
    macros = await table.records.find(Macro, owner=table.user)
    owners = await table.records.many(Character, [macro.character for macro in macros if macro.character])
    names = {key: f" ({character.label[:15]})" for key, character in owners.items()}
    return {macro.name + names.get(macro.character or "", ""): macro for macro in reversed(macros)}


async def delete(table: Table, name: str) -> Macro:
    macro = match(name, await every(table), "macro of yours", "/macro list shows those that you have.")
    table.records.delete(macro)
    return macro


class Expanded(NamedTuple):
    """`macro` is the id of the one that was named, if any."""

    dice: str
    macro: str = ""


async def expand(table: Table, text: str, borrowing: str = "") -> Expanded:
    """`text` as dice: a macro's name, which may be followed by a change such as +1, and any {sheet values}.

    `borrowing` is the id of a macro to use if the caller has none of that name.
    """
    if not _DICE_FIRST.match(text):
        borrowed = await table.records.many(Macro, [borrowing] if borrowing else [])
        macros = {folded(macro.name): macro for macro in (*borrowed.values(), *(await usable(table)).values())}
        ends = [found.start() for found in _CHANGE.finditer(text)]
        for end in [len(text), *reversed(ends[:5])]:
            if macro := macros.get(folded(text[: min(end, 200)])):
                return Expanded(_changed(await _with_sheet_values(table, macro.dice), macro.name, text[end:]), macro.id)
        if borrowing:
            raise Refusal("That macro has been changed or deleted since. Roll with /roll.")
    return Expanded(await _with_sheet_values(table, text))


def _changed(dice: str, name: str, change: str) -> str:
    """The change applies to the macro's first roll. A roll with no comment of its own is named for the macro."""
    modifiers, _, comment = change.partition("#")
    if pools.parse(dice):
        pool, _, remark = dice.partition("#")
        return f"{pool} {modifiers} # {comment or remark or name}"
    rolls = []
    for number, request in enumerate(parse(dice)):
        remark = (not number and comment) or request.comment or name
        rolls.append(f"{request.times}#{request} {'' if number else modifiers} # {remark}")
    return "; ".join(rolls)


async def _with_sheet_values(table: Table, dice: str, character: Character | None = None) -> str:
    if not _SHEET_VALUE.search(dice):
        return dice
    sheet = (character or await lookup.character(table, None)).sheet
    is_pool = folded(dice).startswith("pool")

    def replacement(found: re.Match[str]) -> str:
        name, value = _sheet_value(table.book, sheet, found[1])
        stands_alone = _SIGN_BEFORE.search(dice, 0, found.start()) and _GAP_AFTER.match(dice, found.end())
        label = " ".join(re.findall(r"[^\W\d_]+", name))
        return f"{value} ({label})" if stands_alone and not is_pool else str(value)

    return _SHEET_VALUE.sub(replacement, dice)


def _sheet_value(book: Rulebook, sheet: AnySheet, typed: str) -> tuple[str, int]:
    """In 334, a skill's level or a characteristic's DM. In Void Drifters, a rank or a rating."""
    if isinstance(sheet, Sheet):
        name = checks.skill_named(book, typed, sheet)
        return name, checks.check(book, sheet, name).modifiers[0].dm
    name = drifters.skill_named(book, sheet, typed)
    return name, sheet.characteristics.get(name) or sheet.skills.get(name, 0)
