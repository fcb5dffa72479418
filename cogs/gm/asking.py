"""Asking players for a check: one public card that collects each character's roll, once."""

from cogs.roll import checking
from cogs.roll.request import CheckRequest
from cogs.shared import lookup
from cogs.shared.cards import Answer, Card, Colour, Field, ToGms, Update
from cogs.shared.controls import Control, Style
from cogs.shared.table import Table
from cogs.shared.text import Md, join, signed
from db.records.ask import Ask
from db.records.character import Character
from rules.errors import Refusal

ROLL = Control("ask.roll")


def ask_card(
    table: Table, request: CheckRequest, prompt: str = "", character: Character | None = None, *, blind: bool = False
) -> Card:
    """For everyone, or for one character. It is public whatever led to it, so send it with `Announce`."""
    if blind:
        table.require_campaign()
    request = checking.understood(table, request, character)
    title = f"{character.label} · {request.skill} check" if character else f"{request.skill} check"
    ask = Ask(request=request.model_dump(), title=title, prompt=prompt, blind=blind)
    ask.character = character.id if character else None
    table.keep(ask).hidden = False
    card = _card(ask)
    card.ping = [character.owner] if character and character.owner else []
    return card


@ROLL.handles
async def roll(table: Table, ask_id: str) -> Answer:
    ask = await table.get(Ask, ask_id)
    if ask.character:
        character = lookup.require_control(table, await table.get(Character, ask.character))
    else:
        character = await lookup.character(table, None)
    if character.id in ask.results:
        raise Refusal(f"{character.label} has already made this check.")
    table.secret = ask.blind
    line, offer = await checking.roll_line(table, character, CheckRequest.model_validate(ask.request))
    table.secret = False
    ask.results[character.id] = character.label, "Rolled for the GM's eyes." if ask.blind else str(line)
    if ask.blind:
        return [Update(_card(ask)), ToGms(Card(ask.title, fields=[Field(character.label, line)]), blind=True)]
    return (
        [Update(_card(ask)), Card(body=f"{character.label} failed.", controls=offer)] if offer else Update(_card(ask))
    )


def _card(ask: Ask) -> Card:
    request = CheckRequest.model_validate(ask.request)
    terms = [
        request.characteristic,
        request.difficulty,
        f"DM {signed(request.dm)}" if request.dm else None,
        None if request.target is None else f"{request.target}+",
        "Boon" if request.boon else None,
        "Bane" if request.bane else None,
        "Only the GM sees the result" if ask.blind else None,
    ]
    fields = [Field(name, Md(line)) for name, line in ask.results.values()]
    controls = [] if ask.character and ask.results else [ROLL.button("Roll", ask.id, style=Style.MAIN)]
    body = join([ask.prompt or None, join(terms, " · ") or None])
    return Card(ask.title, body, fields, colour=Colour.WARNING, controls=controls)
