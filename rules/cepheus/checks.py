"""The one check: 2D6 plus named modifiers against a target. Creation, attacks, suppression and psionics all use it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rules.cepheus.conditions import Condition
from rules.cepheus.sheet import Sheet
from rules.cepheus.skills import BRACKETED, Characteristic, Skills
from rules.cepheus.states import conditions_of
from rules.dice import odds
from rules.dice.expression import BANE, BOON, TWO_D6, Pool, Throw
from rules.dice.roller import Dice
from rules.errors import Refusal
from rules.model import Data, Source
from rules.names import choose, folded, match, tidy
from rules.rulebook import Rulebook, Section
from rules.tables import Row, Table

# A Planning Point spent ahead of time. A check tagged "secret" leaves it alone, since using it up would show.
REROLL_IN_HAND = Condition(name="Reroll in hand")


class DmRow(Row):
    dm: int


class Unskilled(Data):
    source: Source
    dm: int


class CheckRules(Section):
    file = "cepheus/checks"

    source: Source
    target: int
    exceptional: int
    unskilled: Unskilled
    characteristics: dict[Characteristic, str]
    characteristic_dm: Table[DmRow]
    difficulties: dict[str, int]

    @cached_property
    def dm_of(self) -> Callable[[int], int]:
        return cache(lambda score: self.characteristic_dm.row(score).dm)

    @cached_property
    def spellings(self) -> dict[str, Characteristic]:
        """Each characteristic under its full name and its short one."""
        return {name: short for short, full in self.characteristics.items() for name in (full, short)}


class Modifier(NamedTuple):
    label: str
    dm: int


@dataclass(slots=True)
class Check:
    """A check that is ready to roll. `score` breaks ties; `situational` lists conditions left to the table.

    `rerolls_for` is the sheet whose reroll in hand a failure uses up.
    """

    name: str
    modifiers: list[Modifier]
    target: int
    exceptional: int
    boon: bool = False
    bane: bool = False
    score: int = 0
    situational: list[Condition] = field(default_factory=list)
    rerolls_for: Sheet | None = None

    @property
    def dm(self) -> int:
        return sum(modifier.dm for modifier in self.modifiers)

    @property
    def pool(self) -> Pool:
        return TWO_D6 if self.boon == self.bane else BOON if self.boon else BANE

    @property
    def chance(self) -> Fraction:
        return _chance(self.pool, self.target - self.dm)

    def roll(self, dice: Dice) -> "Outcome":
        throw = self.pool.throw(dice)
        total, sheet = throw.total + self.dm, self.rerolls_for
        if sheet and total < self.target and REROLL_IN_HAND in sheet.conditions:
            sheet.conditions.remove(REROLL_IN_HAND)
            noted = [*self.modifiers, Modifier(f"Planning Point (rerolled {total})", 0)]
            return replace(self, modifiers=noted, rerolls_for=None).roll(dice)
        return Outcome(self, throw, total)


class Outcome(NamedTuple):
    check: Check
    throw: Throw
    total: int

    @property
    def effect(self) -> int:
        return self.total - self.check.target

    @property
    def success(self) -> bool:
        return self.effect >= 0

    @property
    def exceptional(self) -> bool:
        """An Exceptional Success or Failure."""
        return abs(self.effect) >= self.check.exceptional

    @property
    def verdict(self) -> str:
        return verdict(self.effect, self.check.exceptional)


class Contest(NamedTuple):
    first: Outcome
    second: Outcome
    first_wins: bool


@lru_cache(maxsize=256)
def _chance(pool: Pool, at_least: int) -> Fraction:
    return odds.chance(odds.ways(pool), at_least)


def verdict(effect: int, exceptional: int) -> str:
    return f"{'Exceptional ' if abs(effect) >= exceptional else ''}{'Success' if effect >= 0 else 'Failure'}"


def condition_dms(conditions: Iterable[Condition], name: str, tags: Iterable[str]) -> list[Modifier]:
    """For a check that is not made from a sheet."""
    touched = {name, *tags}
    return [Modifier(each.name, each.dm) for each in conditions if each.touches(touched)]


def characteristic_dm(book: Rulebook, score: int) -> int:
    return book[CheckRules].dm_of(score)


def plain_check(book: Rulebook, name: str, modifiers: Iterable[Modifier] = (), target: int | None = None) -> Check:
    """A check with no sheet behind it."""
    rules = book[CheckRules]
    return Check(name, list(modifiers), rules.target if target is None else target, rules.exceptional)


def check(
    book: Rulebook,
    sheet: Sheet,
    name: str,
    *,
    characteristic: Characteristic | None = None,
    target: int | None = None,
    modifiers: Iterable[Modifier] = (),
    boon: bool = False,
    bane: bool = False,
    tags: Iterable[str] = (),
) -> Check:
    """A check of the skill or characteristic `name`. `tags` say what kind it is, for conditions to match."""
    made = plain_check(book, name, target=target)
    made.boon, made.bane = boon, bane
    touched = {name, *tags}
    made.rerolls_for = sheet if "secret" not in touched else None
    if name in book[CheckRules].characteristics:
        characteristic = characteristic or name
    else:
        listed, definition = sheet.definition(book, name)
        touched.add(listed)
        made.modifiers.append(_skill_modifier(book, sheet, name))
        if definition and not characteristic:
            characteristic = max(definition.characteristics, key=lambda option: sheet.scores.get(option, 0))
    if characteristic:
        if characteristic not in sheet.scores:
            raise Refusal(f"{sheet.name} has no {characteristic} score.")
        touched.add(characteristic)
        made.score = sheet.scores[characteristic]
        made.modifiers.append(Modifier(characteristic, characteristic_dm(book, made.score)))
    made.modifiers += modifiers
    for condition in conditions_of(book, sheet):
        if not condition.touches(touched):
            continue
        if condition.when:
            made.situational.append(condition)
            continue
        made.boon |= condition.boon
        made.bane |= condition.bane
        if condition.dm:
            made.modifiers.append(Modifier(condition.name, condition.dm))
    return made


def _skill_modifier(book: Rulebook, sheet: Sheet, skill: str) -> Modifier:
    _, definition = sheet.definition(book, skill)
    usable = [skill, definition.stand_in] if definition and definition.stand_in else [skill]
    levels = {name: level for name in usable if (level := sheet.level(book, name)) is not None}
    if levels:
        best = max(levels, key=levels.__getitem__)
        return Modifier(best, levels[best])
    if definition and definition.talent:
        raise Refusal(f"{sheet.name} has not learned {skill}, and a psionic talent cannot be used untrained.")
    return Modifier("Unskilled", book[CheckRules].unskilled.dm)


def opposed(first: Check, second: Check, dice: Dice) -> Contest:
    """The higher Effect wins, then the higher characteristic. A full tie is rolled again."""
    first.rerolls_for = second.rerolls_for = None  # Neither fails against a target, so nothing sets off a reroll.
    while True:
        one, other = first.roll(dice), second.roll(dice)
        if (one.effect, first.score) != (other.effect, second.score):
            return Contest(one, other, (one.effect, first.score) > (other.effect, second.score))


def difficulty(book: Rulebook, typed: str) -> Modifier:
    difficulties = book[CheckRules].difficulties
    name = choose(typed, difficulties, "difficulty")
    return Modifier(name, difficulties[name])


def characteristic_named(book: Rulebook, typed: str) -> Characteristic:
    return match(typed, book[CheckRules].spellings, "characteristic")


def checkable(book: Rulebook, sheet: Sheet | None = None) -> list[str]:
    """Every skill and characteristic, starting with the sheet's best skills."""
    held = sorted(sheet.skills, key=lambda name: -sheet.skills[name]) if sheet else []
    listed = book[Skills]
    return list(dict.fromkeys([*held, *book[CheckRules].characteristics, *listed.skills, *listed.broad_of]))


def skill_named(book: Rulebook, typed: str, sheet: Sheet | None = None) -> str:
    """The skill or characteristic that `typed` means, by any name that the books use for it."""
    listed = book[Skills]
    known = {name: name for name in checkable(book, sheet)}
    others = {**listed.aliases, **book[CheckRules].spellings}
    names = {**{other: known[name] for other, name in others.items() if name in known}, **known}
    bracketed = BRACKETED.fullmatch(typed)
    if not bracketed or folded(typed) in map(folded, known):
        return match(typed, names, "skill", "Pick one from the list that appears as you type.")
    name = match(bracketed[1], names, "skill")
    definition = listed.skills.get(name)
    if definition and definition.labelled:
        return tidy(f"{name} ({bracketed[2].strip().title()})", "skill")
    if definition and definition.specialties:
        return choose(bracketed[2], definition.specialties, f"{name} specialty")
    return name
