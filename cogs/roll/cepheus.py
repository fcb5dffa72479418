"""Checks from a 334 Cepheus sheet."""

import re

from cogs.op.hooks import reroll_offer
from cogs.roll import embeds
from cogs.roll.request import CheckRequest
from cogs.shared import dice_text, lookup
from cogs.shared.cards import Answer, Json
from cogs.shared.table import Table
from cogs.shared.text import Md
from db.beats import Beat
from db.records.character import Character
from rules.cepheus import checks
from rules.cepheus.checks import Check, Modifier, Outcome
from rules.cepheus.sheet import Sheet
from rules.errors import Refusal

_FLAT_DM = re.compile(r"\s*(?:dm\s*)?([+−–-]?)\s*(\d{1,2})\s*", re.IGNORECASE)


async def check(table: Table, character: Character, request: CheckRequest) -> Answer:
    if not request.against:
        outcome = _roll(table, character, request)
        return embeds.check(character.label, outcome, await reroll_offer(table, character, outcome))
    own = prepare(table, character.cepheus, request)
    rival, theirs = await _opposition(table, request.against, request.against_skill or own.name)
    contest = checks.opposed(own, theirs, table.dice)
    accounts = f"{character.label}: {dice_text.summary(contest.first)}; {rival}: {dice_text.summary(contest.second)}"
    table.log("check", f"{accounts}. {character.label if contest.first_wins else rival} won", final=True)
    return embeds.contest(character.label, rival, contest)


async def roll_line(table: Table, character: Character, request: CheckRequest) -> tuple[Md, list[Json]]:
    outcome = _roll(table, character, request)
    return dice_text.account(outcome), await reroll_offer(table, character, outcome)


def understood(table: Table, request: CheckRequest, character: Character | None) -> CheckRequest:
    book = table.book
    names = {
        "skill": checks.skill_named(book, request.skill, character.cepheus if character else None),
        "difficulty": request.difficulty and checks.difficulty(book, request.difficulty).label,
        "characteristic": request.characteristic and checks.characteristic_named(book, request.characteristic),
    }
    return request.model_copy(update=names)


def prepare(table: Table, sheet: Sheet, request: CheckRequest) -> Check:
    book = table.book
    if sheet.health.dead:
        raise Refusal(f"{sheet.name} is dead, and makes no more checks.")
    modifiers = [checks.difficulty(book, request.difficulty)] if request.difficulty else []
    return checks.check(
        book,
        sheet,
        checks.skill_named(book, request.skill, sheet),
        characteristic=checks.characteristic_named(book, request.characteristic) if request.characteristic else None,
        target=request.target,
        modifiers=[*modifiers, Modifier("DM", request.dm)] if request.dm else modifiers,
        boon=request.boon,
        bane=request.bane,
        tags=("secret",) if table.secret or table.private else (),
    )


def _roll(table: Table, character: Character, request: CheckRequest) -> Outcome:
    outcome = prepare(table, character.cepheus, request).roll(table.dice)
    feat = Beat("shone" if outcome.success else "botched", outcome.check.name, character.label)
    table.log(
        "check",
        f"{character.label}: {dice_text.summary(outcome)}",
        final=True,
        beats=[feat] if outcome.exceptional else [],
    )
    return outcome


async def _opposition(table: Table, against: str, skill: str) -> tuple[str, Check]:
    """Another character, or a bare DM for someone who has no sheet."""
    if flat := _FLAT_DM.fullmatch(against):
        dm = int(flat[2]) * (1 if flat[1] in "+" else -1)
        name = checks.skill_named(table.book, skill)
        return "Opponent", checks.plain_check(table.book, name, [Modifier("DM", dm)])
    rival = await lookup.character(table, against)
    return rival.label, prepare(table, rival.cepheus, CheckRequest(skill=skill))
