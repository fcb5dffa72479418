"""The builder's controls."""

from collections.abc import Callable
from typing import NamedTuple, cast

from cogs.drifters import creation, editing, pages
from cogs.drifters.purchase_text import purchase_name
from cogs.shared.cards import Answer, Card, Colour, Input, Private, Update
from cogs.shared.controls import Control
from cogs.shared.table import Table
from db.records.drifters import DrifterDraft, Page
from rules.drifters import build, spending
from rules.drifters.build import Source
from rules.drifters.characters import CharacterRules
from rules.drifters.sheet import DETAIL_LENGTH
from rules.drifters.spending import Kind
from rules.errors import Refusal
from rules.names import NAME_LENGTH, folded, tidy
from rules.rulebook import Rulebook

TALENT = Control("builder.talent")
LANGUAGE = Control("builder.language")
DETAILS = Control("builder.details")


class Builder(NamedTuple):
    table: Table
    book: Rulebook
    draft: DrifterDraft

    def redrawn(self) -> Update:
        """After a change. Purchases that it has made illegal are given back."""
        self.draft.turn += 1
        assembly = build.settle(self.book, self.draft.build)
        lost = ", ".join(purchase_name(self.book, quoted) for quoted in assembly.refused)
        note = f"Refunded, as it no longer fits your XP or the limits: {lost}." if lost else ""
        return Update(pages.card(self.book, self.draft, note, assembly))

    def as_it_stands(self) -> Answer:
        return Update(pages.card(self.book, self.draft))


async def _open(table: Table, draft_id: str, *, even_cancelled: bool = False) -> Builder:
    draft = await table.records.get(DrifterDraft, draft_id)
    if draft is None or (draft.archived and not even_cancelled):
        raise Refusal("That character is finished or cancelled. See /character list, or begin with /chargen start.")
    if draft.owner != table.user:
        raise Refusal(f"Someone else is building {draft.label}. Make your own with /chargen start.")
    return Builder(table, await creation.pinned(table, draft), draft)


async def _change(table: Table, draft_id: str, turn: int, change: Callable[[Builder], object]) -> Answer:
    builder = await _open(table, draft_id)
    if turn != builder.draft.turn:
        return builder.as_it_stands()
    change(builder)
    return builder.redrawn()


@pages.GO.handles
async def go(table: Table, draft_id: str, turn: int, page: str) -> Answer:
    def change(builder: Builder) -> None:
        builder.draft.page = cast(Page, page)

    return await _change(table, draft_id, turn, change)


@pages.SPECIES.handles
async def species(table: Table, draft_id: str, turn: int) -> Answer:
    def change(builder: Builder) -> None:
        builder.draft.build.species = table.caller.picked[0]

    return await _change(table, draft_id, turn, change)


@pages.ADJUST.handles
async def adjust(table: Table, draft_id: str, turn: int, way: str) -> Answer:
    def change(builder: Builder) -> None:
        choices = builder.draft.build
        if way == "Raise":
            choices.raised = table.caller.picked[0]
        elif way == "Lower":
            choices.lowered = table.caller.picked[0]
        else:
            choices.raised = choices.lowered = ""

    return await _change(table, draft_id, turn, change)


@pages.CHOOSE.handles
async def choose(table: Table, draft_id: str, turn: int, source: str) -> Answer:
    def change(builder: Builder) -> None:
        build.choose(builder.book, builder.draft.build, cast(Source, source), table.caller.picked[0])

    return await _change(table, draft_id, turn, change)


@pages.LIST.handles
async def pick_skills(table: Table, draft_id: str, turn: int, source: str, part: int) -> Answer:
    def change(builder: Builder) -> None:
        choices, in_menu = builder.draft.build, pages.skill_parts(builder.book)[part]
        kept = [skill for skill in choices.lists[cast(Source, source)] if skill not in in_menu]
        build.pick_skills(builder.book, choices, cast(Source, source), [*kept, *table.caller.picked])

    return await _change(table, draft_id, turn, change)


@pages.BUY.handles
async def buy(table: Table, draft_id: str, turn: int, kind: str) -> Answer:
    def change(builder: Builder) -> None:
        purchase = spending.listed_purchase(builder.book, cast(Kind, kind), table.caller.picked[0])
        build.buy(builder.book, builder.draft.build, purchase)

    return await _change(table, draft_id, turn, change)


@pages.REFUND.handles
async def refund(table: Table, draft_id: str, turn: int) -> Answer:
    def change(builder: Builder) -> None:
        build.refund(builder.draft.build, int(table.caller.picked[0]))

    return await _change(table, draft_id, turn, change)


@pages.OPEN.handles
async def open_form(table: Table, draft_id: str, turn: int, form: str) -> Answer:
    """A form carries no turn: what was typed into it is still wanted if the page has moved on meanwhile."""
    _, book, draft = builder = await _open(table, draft_id)
    if turn != draft.turn:
        return builder.as_it_stands()
    choices, personal = draft.build, draft.build.details
    if form == "talent":
        tiers = list(pages.open_tiers(book, build.assemble(book, choices)))
        boxes = [Input("name", "Talent", length=60), Input("tier", "Tier", tiers[0], options=tiers)]
        return TALENT.form("Name a talent", boxes, draft.id)
    if form == "language":
        box = Input("language", "One more language", choices.language, required=False, length=NAME_LENGTH)
        return LANGUAGE.form("Extra language", [box], draft.id)
    boxes = [
        Input("name", "Name", choices.name, length=NAME_LENGTH),
        Input("age", "Age", "" if personal.age is None else str(personal.age), "In years", False, 20),
        Input("appearance", "Appearance", personal.appearance, "What people notice first", False, DETAIL_LENGTH),
        Input("motivation", "Motivation", personal.motivation, "What drives them", False, DETAIL_LENGTH),
        Input("ties", "Ties", personal.ties, "To the crew, or to anyone else", False, DETAIL_LENGTH),
    ]
    return DETAILS.form("Name and details", boxes, draft.id)


@TALENT.handles
async def name_talent(table: Table, draft_id: str) -> Answer:
    _, book, draft = builder = await _open(table, draft_id)
    filled = table.caller.filled
    tier = int(filled["tier"].split()[1])
    build.buy(book, draft.build, spending.talent_named(book, filled["name"], tier))
    return builder.redrawn()


@LANGUAGE.handles
async def name_language(table: Table, draft_id: str) -> Answer:
    _, book, draft = builder = await _open(table, draft_id)
    typed = table.caller.filled.get("language", "")
    if folded(typed) == folded(common := book[CharacterRules].creation.language):
        raise Refusal(f"Everyone speaks {common} already. Name another language.")
    draft.build.language = tidy(typed, "language") if folded(typed) else ""
    return builder.redrawn()


@DETAILS.handles
async def describe(table: Table, draft_id: str) -> Answer:
    """Each box is kept on its own, so that a slip in one loses nothing typed in the others."""
    _, _, draft = builder = await _open(table, draft_id)
    filled, personal, slips = table.caller.filled, draft.build.details, []
    for key in ("name", *type(personal).model_fields):
        try:
            if key == "name":
                draft.build.name = tidy(filled.get(key, ""))
            else:
                editing.set_detail(personal, key, filled.get(key, ""))
        except Refusal as refusal:
            slips.append(str(refusal))
    if slips:
        return [builder.redrawn(), Private(Card(body=" ".join([*slips, "The rest is saved."]), colour=Colour.WARNING))]
    return builder.redrawn()


@pages.RESTORE.handles
async def restore(table: Table, draft_id: str) -> Answer:
    builder = await _open(table, draft_id, even_cancelled=True)
    await creation.restore(table, builder.draft)
    return builder.as_it_stands()


@pages.FINISH.handles
async def finish(table: Table, draft_id: str, turn: int) -> Answer:
    _, book, draft = builder = await _open(table, draft_id)
    if turn != draft.turn:
        return builder.as_it_stands()
    table.records.delete(draft)
    return Update(creation.keep(table, book, build.finish(book, draft.build)))
