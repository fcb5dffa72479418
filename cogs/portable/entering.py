"""`/character enter`."""

from collections.abc import Iterable

from discord import app_commands
from pydantic import ValidationError

from cogs.character import actions as characters
from cogs.character import joining
from cogs.character.commands import group
from cogs.gear import shelves
from cogs.gear.options import Price
from cogs.shared import bad_files
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Field
from cogs.shared.table import Table
from rules import paper
from rules.drifters import editing
from rules.drifters.professions import Professions
from rules.drifters.sheet import MOST_AGE, MOST_XP, Drifter
from rules.drifters.species import Species
from rules.errors import Refusal
from rules.model import Game
from rules.vetting import vet

Listing = app_commands.Range[str, 1, 2000]


def _is_drifting(table: Table) -> bool:
    return characters.game_of(table, table.caller.filled.get("game")) == "void-drifters"


@completes
async def species_names(table: Table) -> Iterable[str]:
    return table.book[Species].species


@completes
async def background_names(table: Table) -> Iterable[str]:
    return table.book[Professions].backgrounds if _is_drifting(table) else ()


@completes
async def career_names(table: Table) -> Iterable[str]:
    return table.book[Professions].careers if _is_drifting(table) else ()


@group.command()
@app_commands.autocomplete(species=species_names, background=background_names, career=career_names)
@answers
async def enter(
    table: Table,
    name: str,
    characteristics: Listing,
    skills: Listing = "",
    gear: Listing = "",
    credits: Price = 0,
    debt: Price = 0,
    game: Game | None = None,
    career: Listing = "",
    background: str = "",
    age: app_commands.Range[int, 0, MOST_AGE] | None = None,
    species: str = "",
    talents: Listing = "",
    xp: app_commands.Range[int, 0, MOST_XP] = 0,
) -> Answer:
    """Type in a character made on paper. Nothing is rolled.

    Args:
        name: The character's name.
        characteristics: Six numbers in order, or with names (STR 9, DEX 7…), or a profile such as 978CA5.
        skills: Such as Pilot-1, Gun Combat 2, Zero-G 0.
        gear: Such as Rifle, 3 magazines, Mesh, Frag grenade x2.
        credits: Money in hand.
        debt: Money owed.
        game: The default is this campaign's.
        career: Such as Engineer, or in 334 Cepheus with terms: Navy 3, Scout 1.
        background: A 334 Cepheus homeworld, or a Void Drifters background.
        age: In years. In 334 Cepheus the default follows from the terms served.
        species: Void Drifters only.
        talents: Void Drifters only, with tiers: Tinkerer, Quick Draw tier 2.
        xp: Void Drifters only: unspent XP.
    """
    await characters.require_room(table)
    written = paper.Paper(name, characteristics, skills, career, background, species, age, xp)
    is_cepheus = characters.game_of(table, game) == "cepheus"
    if is_cepheus and (species or talents or xp):
        raise Refusal("Species, talents and XP belong to Void Drifters. Leave them out, or set game to void-drifters.")
    try:
        sheet = paper.cepheus(table.book, written) if is_cepheus else paper.drifter(table.book, written)
        if isinstance(sheet, Drifter):
            editing.set_talents(table.book, sheet, talents)
        sheet.credits, sheet.debt = credits, debt
        unknown = paper.pack(table.book, sheet.inventory, gear, await shelves.on_sale(table))
        vet(sheet)
    except ValidationError as error:
        raise bad_files.refusal(error, "That sheet") from None
    plain = Field("Not in the shop, so kept as plain items (see /gear custom)", ", ".join(unknown))
    return await joining.welcome(table, characters.keep(table, sheet), "Entered from paper", plain)
