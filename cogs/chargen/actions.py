"""Starting, advancing, finishing and cancelling a lifepath."""

from typing import NamedTuple

from cogs.character import actions as characters
from cogs.shared.lookup import by_label
from cogs.shared.table import Table
from db.record import Head
from db.records.character import Character
from db.records.drifters import DrifterDraft
from db.records.lifepath import Lifepath
from rules.errors import Refusal
from rules.lifepath import auto, journey, youth
from rules.lifepath.careers import Careers
from rules.lifepath.creation import Creation
from rules.lifepath.life import Customs
from rules.lifepath.path import Path, Question
from rules.names import match, tidy
from rules.naming import person_name

MOST_DRAFTS = 10


class Progress(NamedTuple):
    """A draft with its next question. With none, it has become `character`, or has died."""

    draft: Lifepath
    path: Path
    question: Question | None
    character: Character | None = None


async def drafts(table: Table) -> dict[str, Head]:
    """The caller's unfinished characters, of either game: this campaign's first, and the latest first."""
    table.require_server()
    heads = await table.records.heads(Lifepath, owner=table.user)
    heads += await table.records.heads(DrifterDraft, owner=table.user, campaign=table.campaign_id)
    return by_label(sorted(heads, key=lambda head: (head.campaign != table.campaign_id, -head.stamp)))


async def find(table: Table, typed: str | None) -> Lifepath | None:
    """The draft of that name, or else the latest. None means that it is the caller's Void Drifters draft."""
    heads = await drafts(table)
    if not heads:
        raise Refusal("You have no unfinished character here. Begin one with /chargen start.")
    head = match(typed, heads, "unfinished character") if typed else next(iter(heads.values()))
    return await table.records.get(Lifepath, head.id)


async def opened(table: Table, draft: Lifepath) -> Progress:
    path = Path(await table.app.rulebook(table.records, draft.revision), table.dice, draft.life)
    return Progress(draft, path, journey.next_question(path))


async def start(table: Table, name: str | None) -> tuple[Progress, list[str]]:
    """Also names the caller's other unfinished characters, which are kept."""
    others = await _require_room_for_a_draft(table)
    await characters.require_room(table)
    path = youth.born(table.book, table.dice, _name(table, name), _customs(table))
    draft = table.keep(Lifepath(life=path.life, revision=table.campaign.revision if table.campaign else None))
    scores = ", ".join(f"{each} {score}" for each, score in path.sheet.scores.items())
    table.log("chargen", f"{table.caller.name} began {draft.label}: {scores}", about=draft, final=True)
    return Progress(draft, path, journey.next_question(path)), others


async def settle(table: Table, draft: Lifepath, path: Path, question: Question | None) -> Progress:
    """Journal what a press has done. With no question left, the draft becomes a character, unless it has died."""
    draft.step += 1
    draft.stamp = table.records.stamp()
    told = " ".join(note.text for note in path.life.news if note.kind == "story")
    changes = "; ".join(note.text for note in path.life.news if note.kind in ("gain", "loss"))
    table.log("chargen", f"{draft.label}: {told or changes or 'made a choice'}", about=draft, final=True)
    if question:
        return Progress(draft, path, question)
    table.records.delete(draft)
    if path.sheet.health.dead:
        return Progress(draft, path, None)
    campaign = await characters.live_campaign(table, draft.campaign)
    return Progress(draft, path, None, characters.create(table, path.sheet, campaign=campaign))


def rename(table: Table, draft: Lifepath, name: str) -> None:
    before, draft.life.sheet.name = draft.label, tidy(name)
    table.log("chargen", f"{table.caller.name} renamed {before} to {draft.label}", about=draft, final=True)


async def cancel(table: Table, draft: Lifepath) -> None:
    """The latest few cancelled drafts are kept, so that a slip can be taken back."""
    for old in (await table.records.find(Lifepath, owner=table.user, archived=True))[MOST_DRAFTS - 1 :]:
        table.records.delete(old)
    draft.archived, draft.stamp = True, table.records.stamp()
    table.log("chargen", f"{table.caller.name} gave up making {draft.label}", about=draft, final=True)


async def uncancel(table: Table, draft: Lifepath) -> None:
    await _require_room_for_a_draft(table)
    draft.archived = False
    table.log("chargen", f"{table.caller.name} went back to making {draft.label}", about=draft, final=True)


def quick(table: Table, name: str | None, career: str | None, terms: int | None) -> Character:
    rules = table.book[Creation]
    if terms and terms > rules.terms.most:
        raise Refusal(f"A character can serve {rules.terms.most} terms at most. Ask for 1 to {rules.terms.most}.")
    wanted = match(career, table.book[Careers].careers, "career") if career else None
    plan = auto.Plan(terms or min(rules.auto.terms, rules.terms.most), wanted)
    life = auto.quick(table.book, table.dice, _name(table, name), _customs(table), plan)
    return characters.create(table, life.sheet)


async def _require_room_for_a_draft(table: Table) -> list[str]:
    others = list(await drafts(table))
    if len(others) >= MOST_DRAFTS:
        raise Refusal(
            f"You have {MOST_DRAFTS} unfinished characters, which is the limit. "
            "Finish one with /chargen resume, or drop one with /chargen cancel."
        )
    return others


def _name(table: Table, typed: str | None) -> str:
    return tidy(typed) if typed and typed.strip() else person_name(table.book, table.dice)


def _customs(table: Table) -> Customs:
    return Customs(**table.settings.model_dump(include=set(Customs.model_fields)))
