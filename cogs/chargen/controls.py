"""A lifepath's buttons and menus. Only its player can use them, and each works only at the step it was made for."""

from functools import partial

from cogs.chargen import actions, drafts, embeds
from cogs.shared import lookup
from cogs.shared.cards import Answer, Private, Update
from cogs.shared.table import Table
from db.records.lifepath import Lifepath
from rules.lifepath import auto, journey
from rules.lifepath.path import Path, Question


async def _press(table: Table, draft_id: str, step: int, move: actions.Move) -> Answer:
    if not await table.records.get(Lifepath, draft_id) and (active := await lookup.active_character(table)):
        return Private(embeds.over(table.book, active))
    draft = await drafts.own(table, Lifepath, draft_id)
    if draft.archived or draft.step != step:
        return Update(await embeds.as_it_stands(table, draft))
    return Update(embeds.card(await actions.play(table, draft, move), table.caller.name))


@embeds.ANSWER.handles
async def answer(table: Table, draft_id: str, step: int, number: int) -> Answer:
    def pressed(path: Path, question: Question) -> Question | None:
        return journey.answer(path, question, question.answers[number : number + 1])

    return await _press(table, draft_id, step, pressed)


@embeds.PICK.handles
async def pick(table: Table, draft_id: str, step: int) -> Answer:
    return await _press(table, draft_id, step, partial(journey.answer, picked=table.caller.picked))


@embeds.ONWARD.handles
async def onward(table: Table, draft_id: str, step: int) -> Answer:
    return await _press(table, draft_id, step, partial(journey.answer_onward, picked=table.caller.picked))


@embeds.AUTO.handles
async def automatic(table: Table, draft_id: str, step: int, whole_life: bool) -> Answer:
    return await _press(table, draft_id, step, auto.live_on if whole_life else auto.live_term)


@embeds.MORE.handles
async def more(table: Table, draft_id: str, step: int, page: int) -> Answer:
    draft = await drafts.own(table, Lifepath, draft_id)
    return Update(await embeds.as_it_stands(table, draft, page if draft.step == step else 0))


@drafts.UNCANCEL.handles
async def uncancel(table: Table, kind: str, draft_id: str) -> Answer:
    draft = await drafts.own_of_kind(table, kind, draft_id)
    if draft.archived:
        await drafts.uncancel(table, draft)
    return Update(await embeds.as_it_stands(table, draft))


@embeds.AGAIN.handles
async def again(table: Table) -> Answer:
    await drafts.require_room(table)
    return await embeds.as_it_stands(table, actions.start_lifepath(table, None))
