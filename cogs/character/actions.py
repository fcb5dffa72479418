"""Keeping, choosing, deleting and restoring characters."""

from cogs.shared.table import Table
from db.records.character import Character
from rules.cepheus.sheet import Sheet
from rules.drifters.sheet import Drifter


def create(table: Table, sheet: Sheet | Drifter) -> Character:
    """Keep a new character as the caller's active one, in this campaign if there is one."""
    table.require_server()
    character = table.keep(Character(sheet=sheet))
    table.log("character", f"{table.caller.name} brought in {sheet.name}", about=character, final=True)
    return character
