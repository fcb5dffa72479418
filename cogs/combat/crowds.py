"""Shortening an account, so that what befalls forty NPCs takes a few lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from rules.combat.events import Attacked, Checked, Event, Hurt, Note, Stressed
from rules.names import either

_MOST_APART = 6
_LEAST_TOGETHER = 3

Fate = Checked | Hurt | Stressed


@dataclass(slots=True)
class Befell(Event):
    """Checks, wounds and Stress in words alone, for all of `names`. `check` names the first of the `results`."""

    names: list[str]
    check: str
    results: tuple[str, ...]


def condensed(events: Iterable[Event], *, gm: bool) -> Iterator[Event]:
    """The events that an audience may know of. For players, an NPC's figures are gone from them."""
    seen = [event for event in _stress_summed(events) if gm or event.public]
    for in_words, run in groupby(seen if gm else _misses_together(seen), lambda each: not gm and _is_npcs_fate(each)):
        alike = list(run)
        yield from _fates(cast(list[Fate], alike)) if in_words else _deeds_together(alike)


def everyone(names: list[str]) -> str:
    return either(names, "and", len(names))


def _is_npcs_fate(event: Event) -> bool:
    return isinstance(event, Fate) and not event.who.played


def _is_npcs_miss(event: Attacked) -> bool:
    return not (event.outcome.success or event.who.played or event.who.hidden or event.target.hidden)


def _stress_summed(events: Iterable[Event]) -> Iterable[Event]:
    """Someone's Stress from one cause is told once, where the last of it came."""
    kept: dict[object, Event] = {}
    for at, event in enumerate(events):
        if isinstance(event, Stressed):
            key = event.who.id, event.change.why
            earlier = kept.pop(key, None)
            kept[key] = (
                Stressed(event.who, earlier.change.then(event.change)) if isinstance(earlier, Stressed) else event
            )
        else:
            kept[at] = event
    return kept.values()


def _misses_together(events: list[Event]) -> Iterator[Event]:
    """NPCs who miss the same target share a line, where the first of them fired."""
    volleys: dict[int, list[Attacked]] = {}
    for event in events:
        if isinstance(event, Attacked) and _is_npcs_miss(event):
            volleys.setdefault(event.target.id, []).append(event)
    shared = {id(miss): misses for misses in volleys.values() if len(misses) >= _LEAST_TOGETHER for miss in misses}
    for event in events:
        if not (misses := shared.get(id(event))):
            yield event
        elif event is misses[0]:
            yield Note(None, f"{everyone([miss.who.name for miss in misses])} miss {misses[0].target.name}")


def _deeds_together(events: Iterable[Event]) -> Iterator[Event]:
    for deed, run in groupby(events, _deed):
        alike = list(run)
        names = list(dict.fromkeys(event.who.name for event in alike if event.who)) if deed else []
        yield from [Note(None, f"Each of {everyone(names)} {deed}")] if len(names) >= _LEAST_TOGETHER else alike


def _deed(event: Event) -> str:
    return event.text if isinstance(event, Note) and event.who and not event.numbers else ""


def _fates(events: Iterable[Fate]) -> Iterable[Befell]:
    """A line for each NPC, or in a crowd for all who fared alike."""
    own: dict[int, list[Fate]] = {}
    for event in events:
        own.setdefault(event.who.id, []).append(event)
    told: dict[object, Befell] = {}
    for fates in own.values():
        first, who = fates[0], fates[0].who
        check, results = first.outcome.check.name if isinstance(first, Checked) else "", _results(fates)
        key = (check, results) if len(own) > _MOST_APART else who.id
        told.setdefault(key, Befell(who, [], check, results)).names.append(who.name)
    return told.values()


def _results(fates: list[Fate]) -> tuple[str, ...]:
    """Each check, and only the last state that their wounds and their Stress came to."""
    results: dict[object, str] = {}
    for at, event in enumerate(fates):
        if isinstance(event, Checked):
            results[at] = event.result
        else:
            results[type(event)] = event.state if isinstance(event, Hurt) else event.change.after
    return tuple(results.values())
