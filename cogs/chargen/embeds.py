"""The one message of a lifepath: what has just happened, the character so far, and the next decision."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.character import embeds as sheets
from cogs.chargen import actions, drafts
from cogs.chargen.questions import Asking, asking
from cogs.drifters import pages
from cogs.shared.cards import Card, Colour, Field, Json
from cogs.shared.controls import OPTIONS, Control, Option, Style
from cogs.shared.dice_text import modifiers
from cogs.shared.paging import BUTTONS
from cogs.shared.table import Table
from cogs.shared.text import Md, join, md
from db.records.character import Character
from db.records.lifepath import Lifepath
from rules.lifepath import journey
from rules.lifepath.entry import FINISH
from rules.lifepath.life import Life, Note
from rules.lifepath.path import Path, Question
from rules.lifepath.terms import REROLL
from rules.money import balance
from rules.rulebook import Rulebook

ANSWER = Control("chargen.answer")
PICK = Control("chargen.pick")
ONWARD = Control("chargen.onward")
MORE = Control("chargen.more")
AUTO = Control("chargen.auto")
AGAIN = Control("chargen.again")

_MENUS = 3
# Where a player needs to see which skills they already have at level 0.
_ABOUT_SKILLS = ("knowledge", "new skill", "skill", "skill table")
_LINES = {"heading": "\n**{}**", "story": "*{}*", "gain": "▲ {}", "loss": "▼ {}"}


async def as_it_stands(table: Table, draft: drafts.Draft, page: int = 0) -> Card:
    if draft.archived:
        return drafts.cancelled(draft)
    if isinstance(draft, Lifepath):
        return card(await actions.opened(table, draft), table.caller.name, page)
    return pages.card(await drafts.pinned(table, draft), draft)


def card(progress: actions.Progress, player: str, page: int = 0) -> Card:
    draft, path, question, character = progress
    if character:
        return finished(path.book, character, path.life)
    if not question:
        return _died(path)
    prompt, controls = _decision(path, question, (draft.id, draft.step), page)
    return Card(
        path.sheet.name,
        _news(path.life.news),
        [_so_far(path, question), prompt],
        f"{player}'s character · saved at every step",
        controls=controls,
    )


def _decision(path: Path, question: Question, at: tuple[str, int], page: int) -> tuple[Field, list[list[Json]]]:
    """A few answers are buttons, explained above them. More are menus, which explain themselves."""
    put, onward = asking(path, question), _onward_menu(path, question, at)
    in_menus = question.options if question.most > 1 or len(question.options) > BUTTONS else ()
    pressable = list(enumerate(question.answers))[len(in_menus) : -1 if onward else None]
    buttons = [
        ANSWER.button(answer, *at, number, style=Style.PLAIN if answer in (FINISH, REROLL) else Style.MAIN)
        for number, answer in pressable
    ]
    size = (_MENUS - len(onward)) * OPTIONS
    if len(in_menus) > size:
        buttons.append(MORE.button("More options", *at, page + 1 if (page + 1) * size < len(in_menus) else 0))
    menus = PICK.menu(
        put.hint, _options(put, in_menus[page * size :][:size]), *at, least=question.least, most=question.most
    )
    rows = [buttons, onward, menus] if question.topic == "stay" else [menus, onward, buttons]
    auto = [AUTO.button("Auto term", *at, False), AUTO.button("Auto life", *at, True)]
    explained = [md("**{}**: {}", answer, does) for _, answer in pressable if (does := put.consequence(answer))]
    return Field(f"▶ {put.title}", join([put.advice or None, *explained]) or put.hint), [*rows, auto]


def _onward_menu(path: Path, question: Question, at: tuple[str, int]) -> list[Json]:
    """It stands in for the last way out's button, and saves a press."""
    following = journey.onward(path, question)
    if not following or len(following.options) > OPTIONS:
        return []
    put = asking(path, following)
    return ONWARD.menu(put.shortcut, _options(put, following.options), *at)


def _options(put: Asking, answers: Sequence[str]) -> list[Option]:
    return [Option(answer, description=put.consequence(answer)) for answer in answers]


def _so_far(path: Path, question: Question) -> Field:
    sheet, background = path.sheet, path.background
    standing = [f"Age {background.age}"]
    if background.careers:
        standing += [path.service.career, f"term {path.life.terms} of {path.rules.terms.most}"]
    familiar = sheets.familiar(sheet) if question.topic in _ABOUT_SKILLS else None
    purse = balance(sheet) if sheet.credits or sheet.debt else None
    return Field(" · ".join(standing), join([sheets.scores(path.book, sheet), sheets.trained(sheet), familiar, purse]))


def _news(notes: Sequence[Note]) -> Md:
    """What a roll on a table gives shares that roll's line."""
    parts, after_table = [], False
    for note in notes:
        parts += [" " if after_table and note.kind in ("gain", "loss") else "\n", _line(note)]
        after_table = note.roll is not None and note.roll.target is None
    return Md("".join(parts).lstrip())


def _line(note: Note) -> Md:
    if not (roll := note.roll):
        return md(_LINES[note.kind], note.text)
    working = f"({', '.join(map(str, roll.faces))}) {modifiers(roll.modifiers)}".rstrip()
    if roll.target is None:
        return md(
            "🎲 {} **{}**{}", note.text, roll.total, f" {working}" * (len(roll.faces) > 1 or bool(roll.modifiers))
        )
    mark = "✅" if roll.total >= roll.target else "❌"
    return md("{} {} **{}** vs {}+ {}", mark, note.text, roll.total, roll.target, working)


def _latest(life: Life) -> Field:
    """The news from its last heading on. The biography has the rest."""
    last = max((number for number, note in enumerate(life.news) if note.kind == "heading"), default=-1)
    return Field(life.news[last].text if last >= 0 else "Last rolls", _news(life.news[last + 1 :]))


def finished(book: Rulebook, character: Character, life: Life | None = None) -> Card:
    sheet = sheets.sheet_card(book, character)
    fields = [*sheet.fields, _latest(life)] if life else sheet.fields
    return replace(
        sheet,
        fields=fields,
        footer="Saved as your active character, for /check and /character sheet.",
        colour=Colour.GOOD,
        controls=[*sheet.controls, sheets.RENAME.button("Rename", character.id)],
    )


def over(book: Rulebook, active: Character) -> Card:
    """For a press on a draft that no longer exists."""
    return replace(sheets.sheet_card(book, active), footer=f"{drafts.OVER} This is your active character.")


def _died(path: Path) -> Card:
    return Card(
        f"{path.sheet.name} did not survive",
        _latest(path.life).value,
        sheets.biography(path.sheet),
        "This campaign plays the hardcore rule: a failed survival roll is death.",
        Colour.BAD,
        [AGAIN.button("Start another", style=Style.MAIN)],
    )
