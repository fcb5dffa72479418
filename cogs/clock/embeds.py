"""How the clock reads."""

from collections.abc import Iterable

from cogs.clock import text
from cogs.clock.actions import Elapsed
from cogs.shared.cards import Card, Colour, Field, Json
from cogs.shared.controls import Control
from cogs.shared.text import join
from rules.cepheus.sheet import Sheet
from rules.durations import DAY, HOUR, MINUTE, WEEK, reading, spoken
from rules.rulebook import Rulebook

ADVANCE = Control("clock.advance")
STEPS = {"+10 min": 10 * MINUTE, "+1 hour": HOUR, "+8 hours": 8 * HOUR, "+1 day": DAY, "+1 week": WEEK}


def now(book: Rulebook, clock: int, sheets: Iterable[Sheet], note: str = "") -> Card:
    timers = ((one, [*text.wound_timers(book, one), *text.stress_timers(book, one)]) for one in sheets)
    fields = [Field(sheet.name, join(lines)) for sheet, lines in timers if lines]
    idle = None if fields else "Nothing is waiting on the clock. The GM moves it with /clock advance."
    return Card(f"🕒 {reading(clock)}", join([note or None, idle]), fields, controls=steps(clock))


def changes(elapsed: Elapsed) -> list[Field]:
    """What time did to each character, for any card that moves the clock."""
    return [Field(sheet.name, join(text.happened(sheet, passage))) for sheet, passage in elapsed.changes]


def passed(elapsed: Elapsed) -> Card:
    span = f"{spoken(elapsed.seconds)} {'of rest' if elapsed.resting else 'without rest'}"
    died = any(passage.bled_out for _, passage in elapsed.changes)
    body = None if elapsed.changes else "Nobody's wounds or Stress changed."
    colour = Colour.BAD if died else Colour.PLAIN
    if elapsed.clock is None:
        return Card(f"🕒 {span}", body or "", changes(elapsed), "The campaign's clock has not moved.", colour)
    return Card(f"🕒 {reading(elapsed.clock)}", join([f"After {span}.", body]), changes(elapsed), colour=colour)


def advanced(elapsed: Elapsed) -> Card:
    card = passed(elapsed)
    card.controls = steps(elapsed.clock or 0)
    return card


def steps(clock: int) -> list[Json]:
    return [ADVANCE.button(label, clock, seconds) for label, seconds in STEPS.items()]
