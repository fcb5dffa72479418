"""The one message of a lifepath: what has just happened, the character so far, and the next decision."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.character import embeds as sheets
from cogs.chargen.actions import Progress
from cogs.chargen.questions import Asking, asking
from cogs.shared.cards import Card, Colour, Field, Json
from cogs.shared.controls import OPTIONS, Control, Option, Style
from cogs.shared.dice_text import modifiers
from cogs.shared.paging import BUTTONS
from cogs.shared.text import Md, join, md
from db.records.character import Character
from db.records.lifepath import Lifepath
from rules.lifepath.life import Life, Note
from rules.lifepath.path import Path, Question
from rules.rulebook import Rulebook

ANSWER = Control("chargen.answer")
PICK = Control("chargen.pick")
MORE = Control("chargen.more")
AUTO = Control("chargen.auto")
AGAIN = Control("chargen.again")

_MENUS = 3


def card(progress: Progress, player: str, page: int = 0) -> Card:
    draft, path, question, character = progress
    if character:
        return finished(path.book, character, path.life)
    if not question:
        return _died(path)
    put = asking(path, question)
    as_buttons = question.most == 1 and len(question.options) <= BUTTONS
    spelled_out = [*question.options, *question.ways_out] if as_buttons else question.ways_out
    consequences = [md("**{}**: {}", each, does) for each in spelled_out if (does := put.consequence(each))]
    prompt = Field(f"▶ {put.title}", join([put.advice or None, *consequences]))
    return Card(
        path.sheet.name,
        _news(path.life.news),
        [_so_far(path), prompt],
        f"{player}'s character · saved at every step",
        controls=[*_answers(draft, question, put, as_buttons, page), _auto(draft)],
    )


def _answers(draft: Lifepath, question: Question, put: Asking, as_buttons: bool, page: int) -> list[list[Json]]:
    answers, at = [*question.options, *question.ways_out], (draft.id, draft.step)
    buttons = [
        ANSWER.button(answer, *at, number, style=Style.MAIN)
        for number, answer in enumerate(answers)
        if as_buttons or number >= len(question.options)
    ]
    if as_buttons:
        return [buttons]
    size = _MENUS * OPTIONS
    shown = [Option(each, description=put.consequence(each)) for each in question.options[page * size :][:size]]
    if len(question.options) > size:
        buttons.append(MORE.button("More options", *at, page + 1 if (page + 1) * size < len(question.options) else 0))
    menus = PICK.menu(put.hint, shown, *at, least=question.least, most=question.most)
    return [buttons, menus] if question.topic == "stay" else [menus, buttons]


def _auto(draft: Lifepath) -> list[Json]:
    return [
        AUTO.button("Auto term", draft.id, draft.step, False),
        AUTO.button("Auto life", draft.id, draft.step, True),
    ]


def _so_far(path: Path) -> Field:
    sheet, background = path.sheet, path.background
    standing = [f"Age {background.age}"]
    if background.careers:
        standing += [
            f"{path.service.career}, {path.service.title}",
            f"term {path.life.terms} of {path.rules.terms.most}",
        ]
    purse = sheets.purse(sheet) if sheet.credits or sheet.debt else None
    lines = [sheets.scores(path.book, sheet), sheets.skills(sheet) or None, purse]
    return Field(" · ".join(standing), join(lines))


def _news(notes: Sequence[Note]) -> Md:
    return Md(join(map(_line, notes)).lstrip())


def _line(note: Note) -> Md:
    if roll := note.roll:
        working = " ".join(filter(None, [f"({', '.join(map(str, roll.faces))})", modifiers(roll.modifiers)]))
        if roll.target is None:
            return md(
                "🎲 {} **{}** {}", note.text, roll.total, working if len(roll.faces) > 1 or roll.modifiers else ""
            )
        mark = "✅" if roll.total >= roll.target else "❌"
        return md("{} {} **{}** vs {}+ {}", mark, note.text, roll.total, roll.target, working)
    return md({"heading": "\n**{}**", "story": "*{}*", "gain": "▲ {}", "loss": "▼ {}"}[note.kind], note.text)


def _latest(life: Life) -> Md:
    """The news from its last heading on. The biography has the rest."""
    last = max((number for number, note in enumerate(life.news) if note.kind == "heading"), default=0)
    return _news(life.news[last:])


def finished(book: Rulebook, character: Character, life: Life | None = None) -> Card:
    sheet = sheets.sheet_card(book, character)
    fields = [*sheet.fields, Field("Last rolls", _latest(life))] if life else sheet.fields
    return replace(
        sheet,
        fields=fields,
        footer="Saved as your active character. Try /check, or /character sheet to see this again.",
        colour=Colour.GOOD,
        controls=[*sheet.controls, sheets.RENAME.button("Rename", character.id)],
    )


def _died(path: Path) -> Card:
    return Card(
        f"{path.sheet.name} did not survive",
        _latest(path.life),
        sheets.biography(path.sheet),
        "This campaign plays the hardcore rule: a failed survival roll is death.",
        Colour.BAD,
        [AGAIN.button("Start another", style=Style.MAIN)],
    )
