"""Starting, resuming, finishing and cancelling a Void Drifters character."""

from cogs.character.actions import create
from cogs.drifters import embeds, pages
from cogs.shared.cards import Answer, Card, Colour
from cogs.shared.table import Table
from cogs.shared.text import join, md
from db.records.drifters import DrifterDraft
from rules.drifters import build
from rules.drifters.build import Build
from rules.drifters.professions import Professions
from rules.drifters.sheet import Drifter
from rules.errors import Refusal
from rules.names import choose, tidy
from rules.naming import person_name
from rules.rulebook import Rulebook


async def draft_of(table: Table) -> DrifterDraft | None:
    """The caller has at most one in each campaign, and one outside them."""
    table.require_server()
    return await table.records.first(DrifterDraft, owner=table.user, campaign=table.campaign_id)


async def pinned(table: Table, draft: DrifterDraft) -> Rulebook:
    return await table.app.rulebook(table.records, draft.revision)


async def start(table: Table, name: str | None) -> Answer:
    if draft := await draft_of(table):
        note = f"{draft.label} is not finished, so here they are. To start afresh, run /chargen cancel first."
        return pages.card(await pinned(table, draft), draft, note)
    revision = table.campaign.revision if table.campaign else None
    draft = table.keep(DrifterDraft(build=Build(name=_name(table, name)), revision=revision))
    table.log("character", f"{table.caller.name} began a Void Drifters character", final=True)
    return pages.card(table.book, draft)


async def quick(table: Table, name: str | None, career: str | None) -> Answer:
    table.require_server()
    chosen = choose(career, career_names(table.book), "Void Drifters career") if career else None
    return keep(table, table.book, build.quick(table.book, table.dice, _name(table, name), chosen))


async def resume(table: Table) -> Answer | None:
    draft = await draft_of(table)
    return pages.card(await pinned(table, draft), draft) if draft else None


async def cancel(table: Table) -> Answer | None:
    """The latest one cancelled is kept, so that a slip can be taken back."""
    if not (draft := await draft_of(table)):
        return None
    for older in await table.records.find(DrifterDraft, owner=table.user, archived=True):
        table.records.delete(older)
    draft.archived = True
    table.log("character", f"{table.caller.name} gave up building {draft.label}", final=True)
    undo = pages.RESTORE.button("Take it back", draft.id)
    return Card(body=f"{draft.label} is cancelled. Begin another with /chargen start.", controls=[undo])


async def restore(table: Table, draft: DrifterDraft) -> None:
    if not draft.archived:
        return
    if other := await table.records.first(DrifterDraft, owner=table.user, campaign=draft.campaign):
        raise Refusal(f"You have begun {other.label} since. Finish them first, and then press this again.")
    draft.archived = False
    table.log("character", f"{table.caller.name} went back to building {draft.label}", final=True)


def keep(table: Table, book: Rulebook, sheet: Drifter) -> Card:
    create(table, sheet)
    card = embeds.drifter_card(book, sheet)
    card.body = join([card.body, "", md("Ready to play. Roll with `/check`, and spend XP with `/advance show`.")])
    card.colour = Colour.GOOD
    return card


def career_names(book: Rulebook) -> list[str]:
    return list(book[Professions].careers)


def _name(table: Table, typed: str | None) -> str:
    return tidy(typed) if typed else person_name(table.book, table.dice)
