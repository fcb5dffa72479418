"""A lifepath's buttons and menus. Only its player can use them, and each works only at the step it was made for."""

from collections.abc import Callable, Sequence

from cogs.character import embeds as sheets
from cogs.chargen import actions, embeds
from cogs.shared import lookup
from cogs.shared.cards import Answer, Card, Input, Private, Update
from cogs.shared.table import Table
from db.records.lifepath import Lifepath
from rules.errors import Refusal
from rules.lifepath import auto, journey
from rules.lifepath.path import Path, Question
from rules.names import NAME_LENGTH

_GONE = "That lifepath is over, so nothing was changed."


async def _own(table: Table, draft_id: str) -> Lifepath:
    draft = await table.records.get(Lifepath, draft_id)
    if draft is None:
        raise Refusal(f"{_GONE} See /character list, or begin another with /chargen start.")
    if draft.owner != table.user:
        raise Refusal(f"{draft.label} is someone else's character. Make your own with /chargen start.")
    return draft


async def _current(table: Table, draft: Lifepath, page: int = 0) -> Answer:
    if draft.archived:
        return Update(embeds.cancelled(draft))
    return Update(embeds.card(await actions.opened(table, draft), table.caller.name, page))


async def _play(table: Table, draft_id: str, step: int, move: Callable[[Path, Question], Question | None]) -> Answer:
    if not await table.records.get(Lifepath, draft_id) and (active := await lookup.active_character(table)):
        sheet = sheets.sheet_card(table.book, active)
        return Private(Card(sheet.title, sheet.body, sheet.fields, f"{_GONE} This is your active character."))
    draft = await _own(table, draft_id)
    if draft.archived or draft.step != step:
        return await _current(table, draft)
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
    draft = await _own(table, draft_id)
    return await _current(table, draft, page if draft.step == step else 0)


@embeds.RENAME.handles
async def rename(table: Table, draft_id: str) -> Answer:
    draft = await _own(table, draft_id)
    return embeds.RENAMED.form(
        "Name your character", [Input("name", "Name", draft.label, length=NAME_LENGTH)], draft.id
    )


@embeds.RENAMED.handles
async def renamed(table: Table, draft_id: str) -> Answer:
    draft = await _own(table, draft_id)
    actions.rename(table, draft, table.caller.filled["name"])
    return await _current(table, draft)


@embeds.UNCANCEL.handles
async def uncancel(table: Table, draft_id: str) -> Answer:
    draft = await _own(table, draft_id)
    if draft.archived:
        await actions.uncancel(table, draft)
    return await _current(table, draft)


@embeds.AGAIN.handles
async def again(table: Table) -> Answer:
    progress, _ = await actions.start(table, None)
    return embeds.card(progress, table.caller.name)
