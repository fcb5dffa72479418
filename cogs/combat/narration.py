"""Events in words. This is the one place that decides how much of an event an audience gets."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from itertools import groupby
from typing import NamedTuple

from cogs.gear import wording
from cogs.shared import dice_text
from cogs.shared.text import Md, bold, counted, join, md, unescaped
from rules.cepheus.checks import Outcome
from rules.combat.events import Attacked, Checked, Event, Hurt, Note, Stressed
from rules.combat.state import Combatant
from rules.gear import Arm
from rules.names import either


class Line(NamedTuple):
    """`working` goes below the `text`."""

    text: str
    working: str = ""
    strong: bool = False


def told(events: Iterable[Event], *, gm: bool) -> list[Line]:
    """Three or more in a row who do the same thing share a line."""
    lines = []
    for deed, run in groupby((event for event in _summed(events) if gm or event.public), _deed):
        alike = list(run)
        names = list(dict.fromkeys(event.who.name for event in alike if deed and event.who))
        if len(names) > 2:
            lines.append(Line(f"Each of {either(names, 'and', len(names))} {deed}"))
        else:
            lines += [line(event, gm) for event in alike]
    return lines


def _deed(event: Event) -> str:
    return event.text if isinstance(event, Note) and event.who and not event.numbers else ""


def _summed(events: Iterable[Event]) -> Iterable[Event]:
    """Someone's Stress from one cause is told once, where the last of it came."""
    kept: dict[object, Event] = {}
    for at, event in enumerate(events):
        key = (event.who.id, event.change.why) if isinstance(event, Stressed) else at
        earlier = kept.pop(key, None)
        if isinstance(earlier, Stressed) and isinstance(event, Stressed):
            kept[key] = Stressed(event.who, earlier.change.then(event.change))
        else:
            kept[key] = event
    return kept.values()


def shown(lines: Sequence[Line]) -> Md:
    """If no line stands out, the first is made to."""
    headline = (
        lines[0] if lines and not isinstance(lines[0].text, Md) and not any(each.strong for each in lines) else None
    )
    parts = []
    for each in lines:
        parts.append(bold(each.text) if each.strong or each is headline else each.text)
        if each.working:
            parts.append(md("╰ {}", each.working))
    return join(parts)


def plain(lines: Iterable[Line]) -> str:
    """For the journal."""
    return "; ".join(_as_read(text) + (f" ({_as_read(working)})" if working else "") for text, working, _ in lines)


def _as_read(text: str) -> str:
    return unescaped(text) if isinstance(text, Md) else text


def has_numbers(who: Combatant | None, gm: bool) -> bool:
    """Players see the dice and figures of player characters, and of nobody else."""
    return gm or who is None or who.played


def name(who: Combatant, gm: bool) -> str:
    return "Someone unseen" if who.hidden and not gm else who.name


def rolled(outcome: Outcome) -> Md:
    return md("{} vs {}+ · {}", outcome.total, outcome.check.target, dice_text.working(outcome))


def pools(left: dict[str, tuple[int, int]]) -> str:
    return " · ".join(f"{pool} {now}/{full}" for pool, (now, full) in left.items())


def armed(arm: Arm) -> str:
    spares = f" {wording.rounds(arm)} +{counted(sum(arm.spares.values()), 'mag')}" if arm.weapon.magazine else ""
    return arm.weapon.name + spares


@singledispatch
def line(event: Event, gm: bool) -> Line:
    """A new kind of event adds itself with `@line.register`."""
    raise NotImplementedError(type(event).__name__)


@line.register
def _note(event: Note, gm: bool) -> Line:
    numbers = f" ({event.numbers})" if event.numbers and has_numbers(event.who, gm) else ""
    return Line(f"{event.who.name} {event.text}{numbers}" if event.who else event.text + numbers)


@line.register
def _checked(event: Checked, gm: bool) -> Line:
    working = rolled(event.outcome) if has_numbers(event.who, gm) else ""
    return Line(md("{}, {} check: **{}**", event.who.name, event.outcome.check.name, event.result), working)


@line.register
def _attacked(event: Attacked, gm: bool) -> Line:
    outcome, strike = event.outcome, event.strike
    target = "someone unseen" if event.target.hidden and not gm else event.target.name
    text = f"{name(event.who, gm)} {'hits' if outcome.success else 'misses'} {target}"
    if not gm and (event.who.hidden or event.target.hidden):
        return Line(text, strong=True)
    text += f" in the {strike.shot}" if outcome.success and strike.shot != "torso" else ""
    if not has_numbers(event.who, gm):
        return Line(f"{text} ({strike.weapon})", strong=True)
    working = md("{} · {}", strike.weapon, rolled(outcome))
    if event.roll:
        text += f" for {event.damage} damage"
        dice = join(map(dice_text.faces, event.roll.throws), " ")
        working = md("{} · damage {} {} + Effect {}", working, strike.damage.upper(), dice, outcome.effect)
    return Line(text, working, strong=True)


@line.register
def _hurt(event: Hurt, gm: bool) -> Line:
    if not has_numbers(event.who, gm):
        return Line(f"{event.who.name} is {event.state}")
    armour = f" after {event.armour} armour" if event.armour else ""
    return Line(f"{event.who.name} takes {event.amount}{armour}: {event.state}", pools(event.pools))


@line.register
def _stressed(event: Stressed, gm: bool) -> Line:
    change = event.change
    if not has_numbers(event.who, gm):
        return Line(f"{event.who.name} is {change.after}")
    now = f", now {change.after}" if change.after != change.before else ""
    scar = f", {change.made_permanent} for good" if change.made_permanent else ""
    total = f"{change.points}/{change.threshold}{now}{scar}"
    return Line(f"{event.who.name}: Stress {change.amount:+d}, {change.why} ({total})")
