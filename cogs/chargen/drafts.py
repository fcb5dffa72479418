"""Unfinished characters of either game: beginning, finding, cancelling and finishing them."""

from typing import TypeVar

from cogs.character import actions as characters
from cogs.shared.cards import Card
from cogs.shared.controls import Control
from cogs.shared.lookup import by_label
from cogs.shared.table import Table
from db.record import Head
from db.records.character import AnySheet, Character
from db.records.drifters import DrifterDraft
from db.records.lifepath import Lifepath
from rules.errors import Refusal
from rules.names import match, tidy
from rules.naming import person_name
from rules.rulebook import Rulebook

Draft = Lifepath | DrifterDraft
D = TypeVar("D", bound=Draft)

UNCANCEL = Control("chargen.uncancel")

MOST_DRAFTS = 10
OVER = "That character is finished or gone, so nothing was changed."


async def listed(table: Table) -> dict[str, Head]:
    """The caller's own: this campaign's first, and the latest first."""
    table.require_server()
    heads = await table.records.heads(Lifepath, owner=table.user)
    heads += await table.records.heads(DrifterDraft, owner=table.user)
    return by_label(sorted(heads, key=lambda head: (head.campaign != table.campaign_id, -head.stamp)))


async def find(table: Table, typed: str | None) -> Draft:
    """The draft of that name, or else the first one listed."""
    heads = await listed(table)
    if not heads:
        raise Refusal("You have no unfinished character here. Begin one with /chargen start.")
    head = match(typed, heads, "unfinished character") if typed else next(iter(heads.values()))
    return await own_of_kind(table, head.kind, head.id)


async def own_of_kind(table: Table, kind: str, draft_id: str) -> Draft:
    return await own(table, Lifepath, draft_id) if kind == Lifepath.kind else await own(table, DrifterDraft, draft_id)


async def own(table: Table, kind: type[D], draft_id: str) -> D:
    draft = await table.records.get(kind, draft_id)
    if draft is None:
        raise Refusal(f"{OVER} See /character list, or begin another with /chargen start.")
    if draft.owner != table.user:
        raise Refusal(f"{draft.label} is someone else's character. Make your own with /chargen start.")
    return draft


async def pinned(table: Table, draft: Draft) -> Rulebook:
    """The rules that it began under."""
    return await table.app.rulebook(table.records, draft.revision)


async def require_room(table: Table) -> list[str]:
    """Returns the names of the drafts that the caller has already."""
    others = list(await listed(table))
    if len(others) >= MOST_DRAFTS:
        raise Refusal(
            f"You have {MOST_DRAFTS} unfinished characters, which is the limit. "
            "Finish one with /chargen resume, or drop one with /chargen cancel."
        )
    await characters.require_room(table)
    return others


def typed_or_rolled_name(table: Table, typed: str | None) -> str:
    return tidy(typed) if typed and typed.strip() else person_name(table.book, table.dice)


def begin(table: Table, draft: D, account: str) -> D:
    draft.revision = table.campaign.revision if table.campaign else None
    table.log("chargen", f"{table.caller.name} began {draft.label}: {account}", about=table.keep(draft), final=True)
    return draft


def move_on(table: Table, draft: Draft) -> None:
    """After any change, which puts every control made so far out of date."""
    draft.step += 1
    draft.stamp = table.records.stamp()


async def finish(table: Table, draft: Draft, sheet: AnySheet) -> Character:
    """It joins the campaign that it was begun in, wherever the last press was."""
    table.records.delete(draft)
    return characters.bring_in(
        table, characters.keep(table, sheet), await characters.live_campaign(table, draft.campaign)
    )


async def cancel(table: Table, draft: Draft) -> None:
    """The latest few cancelled drafts are kept, so that a slip can be taken back."""
    for old in (await table.records.find(type(draft), owner=table.user, archived=True))[MOST_DRAFTS - 1 :]:
        table.records.delete(old)
    draft.archived, draft.stamp = True, table.records.stamp()
    table.log("chargen", f"{table.caller.name} gave up making {draft.label}", about=draft, final=True)


async def uncancel(table: Table, draft: Draft) -> None:
    await require_room(table)
    draft.archived = False
    table.log("chargen", f"{table.caller.name} went back to making {draft.label}", about=draft, final=True)


def cancelled(draft: Draft) -> Card:
    body = f"{draft.label} is dropped. Begin again with /chargen start."
    return Card("Cancelled", body, controls=[UNCANCEL.button("Take it back", draft.kind, draft.id)])
