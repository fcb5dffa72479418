"""A lifepath's buttons and menus. Only its player can use them, and each works only at the step it was made for."""

from collections.abc import Callable, Sequence

from cogs.character import embeds as sheets
from cogs.chargen import actions, drafts, embeds
from cogs.drifters import pages
from cogs.shared import lookup
from cogs.shared.cards import Answer, Card, Private, Update
from cogs.shared.table import Table
from db.records.lifepath import Lifepath
from rules.lifepath import auto, journey
from rules.lifepath.path import Path, Question


async def as_it_stands(table: Table, draft: drafts.Draft, page: int = 0) -> Card:
    if draft.archived:
        return drafts.cancelled(draft)
    if isinstance(draft, Lifepath):
        return embeds.card(await actions.opened(table, draft), table.caller.name, page)
    return pages.card(await drafts.pinned(table, draft), draft)


async def _play(table: Table, draft_id: str, step: int, move: Callable[[Path, Question], Question | None]) -> Answer:
    if not await table.records.get(Lifepath, draft_id) and (active := await lookup.active_character(table)):
        sheet = sheets.sheet_card(table.book, active)
        return Private(Card(sheet.title, sheet.body, sheet.fields, f"{drafts.OVER} This is your active character."))
    draft = await drafts.own(table, Lifepath, draft_id)
    if draft.archived or draft.step != step:
        return Update(await as_it_stands(table, draft))
    _, path, question, _ = await actions.opened(table, draft)
    path.life.news.clear()
    progress = await actions.settle(table, draft, path, question and move(path, question))
    return Update(embeds.card(progress, table.caller.name))


@embeds.ANSWER.handles
async def answer(table: Table, draft_id: str, step: int, number: int) -> Answer:
    def pressed(question: Question) -> Sequence[str]:
        return [*question.options, *question.ways_out][number : number + 1]

    return await _play(table, draft_id, step, lambda path, asked: journey.answer(path, asked, pressed(asked)))


@embeds.PICK.handles
async def pick(table: Table, draft_id: str, step: int) -> Answer:
    return await _play(table, draft_id, step, lambda path, asked: journey.answer(path, asked, table.caller.picked))


@embeds.AUTO.handles
async def automatic(table: Table, draft_id: str, step: int, whole_life: bool) -> Answer:
    def live_out(path: Path, _: Question) -> None:
        auto.live_out(path, auto.Plan(path.rules.auto.terms))

    return await _play(table, draft_id, step, live_out if whole_life else auto.live_term)


@embeds.MORE.handles
async def more(table: Table, draft_id: str, step: int, page: int) -> Answer:
    draft = await drafts.own(table, Lifepath, draft_id)
    return Update(await as_it_stands(table, draft, page if draft.step == step else 0))


@drafts.UNCANCEL.handles
async def uncancel(table: Table, kind: str, draft_id: str) -> Answer:
    draft = await drafts.own_of_kind(table, kind, draft_id)
    if draft.archived:
        await drafts.uncancel(table, draft)
    return Update(await as_it_stands(table, draft))


@embeds.AGAIN.handles
async def again(table: Table) -> Answer:
    await drafts.require_room(table)
    return await as_it_stands(table, actions.start_lifepath(table, None))
