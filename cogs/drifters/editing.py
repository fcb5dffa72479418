"""Setting any one thing on a Void Drifters sheet, from text."""

import re
from collections.abc import Callable
from functools import partial

from cogs.drifters.actions import sheet_of
from cogs.shared.cards import Card
from cogs.shared.table import Table
from cogs.shared.text import md
from db.records.character import Character
from rules.cepheus.editing import number
from rules.drifters import build, checks
from rules.drifters import sheet as limits
from rules.drifters.build import SOURCES, Source
from rules.drifters.characters import CharacterRules
from rules.drifters.sheet import Details, Drifter, Talent
from rules.drifters.skills import DrifterSkills
from rules.drifters.species import Species
from rules.errors import Refusal
from rules.names import choose, folded, match, tidy
from rules.rulebook import Rulebook

# Takes what was typed, and returns the value before and after.
Setter = Callable[[str], tuple[object, object]]

_UNIT = re.compile(r"(?:xp|years?(?: old)?) ?$", re.IGNORECASE)
_TIERED = re.compile(r"(.+?) *\(? *\b(?:tier|t) *(\d{1,2}) *\)?", re.IGNORECASE)
_COUNTERS = {
    "XP": ("xp", limits.MOST_XP),
    "Wounds": ("wounds", limits.MOST_HARM),
    "Strain": ("strain", limits.MOST_HARM),
    "Resistance bonus": ("resistance_bonus", limits.MOST_BONUS),
    "Melee Defense": ("melee_defense", limits.MOST_BONUS),
    "Ranged Defense": ("ranged_defense", limits.MOST_BONUS),
}


def field_names(book: Rulebook, sheet: Drifter) -> list[str]:
    return list(_setters(book, sheet))


def edit(table: Table, character: Character, field: str, value: str) -> Card:
    sheet = sheet_of(character)
    setters, name = _setters(table.book, sheet), sheet.name
    label = match(field, {each: each for each in setters}, "part of a Void Drifters sheet")
    before, after = (str("none" if each in (None, "") else each) for each in setters[label](value))
    sheet.keep_house_rules(table.book)
    table.log("character", f"{table.caller.name} changed {name}'s {label} from {before} to {after}", about=character)
    return Card(sheet.name, md("{}: {} → **{}**", label, before, after))


def _setters(book: Rulebook, sheet: Drifter) -> dict[str, Setter]:
    rules, called = book[CharacterRules], book[DrifterSkills].called
    highest, top_rank = rules.limits.highest_characteristic, rules.play.highest_rank
    scores = {**book[DrifterSkills].characteristics, **sheet.characteristics}
    return {
        "Name": lambda typed: _swap(sheet, "name", tidy(typed)),
        **{called(each): partial(_level, sheet.characteristics, each, 1, highest) for each in scores},
        **{label: partial(_counter, sheet, label) for label in _COUNTERS},
        **{key.capitalize(): partial(set_detail, sheet.details, key) for key in Details.model_fields},
        "Species": partial(_species, book, sheet),
        **{source.capitalize(): partial(_profession, book, sheet, source) for source in SOURCES},
        "Profession skills": partial(_profession_skills, book, sheet),
        "Talents": partial(set_talents, book, sheet),
        "Languages": partial(_languages, sheet),
        **{called(each): partial(_level, sheet.skills, each, 0, top_rank) for each in sheet.definitions(book)},
    }


def _swap(holder: object, key: str, value: object) -> tuple[object, object]:
    before = getattr(holder, key)
    setattr(holder, key, value)
    return before, value


def _is_nothing(typed: str) -> bool:
    return folded(typed) in ("", "none")


def _number(typed: str, now: int, least: int, most: int, what: str) -> int:
    return number(_UNIT.sub("", typed), now, what, most, least)


def _level(levels: dict[str, int], name: str, least: int, most: int, typed: str) -> tuple[int, int]:
    before = levels.get(name, 0)
    levels[name] = after = _number(typed, before, least, most, name)
    if not after:
        del levels[name]
    return before, after


def _counter(sheet: Drifter, label: str, typed: str) -> tuple[object, object]:
    key, most = _COUNTERS[label]
    return _swap(sheet, key, _number(typed, getattr(sheet, key), 0, most, label))


def set_detail(details: Details, key: str, typed: str) -> tuple[object, object]:
    if key == "age":
        age = None if _is_nothing(typed) else _number(typed, details.age or 0, 0, limits.MOST_AGE, "Age")
        return _swap(details, key, age)
    return _swap(details, key, "" if _is_nothing(typed) else tidy(typed, key, limits.DETAIL_LENGTH))


def _species(book: Rulebook, sheet: Drifter, typed: str) -> tuple[object, object]:
    name = choose(typed, book[Species].species, "species")
    if name != sheet.species:
        talents = {talent.name for talent in sheet.talents}
        sheet.house_abilities = {each: kept for each, kept in sheet.house_abilities.items() if each in talents}
    return _swap(sheet, "species", name)


def _profession(book: Rulebook, sheet: Drifter, source: Source, typed: str) -> tuple[object, object]:
    """The profession skills follow, unless the player had picked their own."""

    def suggested() -> list[str]:
        lists = [build.listed(book, each).get(getattr(sheet, each)) for each in SOURCES]
        return list(dict.fromkeys(skill for listed in lists if listed for skill in listed.skills))

    follows = set(sheet.profession_skills) == set(suggested())
    change = _swap(sheet, source, choose(typed, build.listed(book, source), source))
    if follows:
        sheet.profession_skills = suggested()
    return change


def _items(typed: str, what: str, most: int) -> list[str]:
    parts = [] if _is_nothing(typed) else [tidy(part, what) for part in re.split("[,;]", typed) if folded(part)]
    if len(parts) > most:
        raise Refusal(f"That lists {len(parts)} {what}s, and the limit is {most}.")
    return list({folded(part): part for part in parts}.values())


def _profession_skills(book: Rulebook, sheet: Drifter, typed: str) -> tuple[str, str]:
    called = book[DrifterSkills].called
    known = {label: name for label, name in checks.checkable(book, sheet).items() if name not in sheet.characteristics}
    before = ", ".join(map(called, sheet.profession_skills))
    sheet.profession_skills = list(dict.fromkeys(match(part, known, "skill") for part in _items(typed, "skill", 50)))
    return before, ", ".join(map(called, sheet.profession_skills))


def _languages(sheet: Drifter, typed: str) -> tuple[str, str]:
    before, sheet.languages = sheet.languages, _items(typed, "language", limits.MOST_LANGUAGES)
    return ", ".join(before), ", ".join(sheet.languages)


def set_talents(book: Rulebook, sheet: Drifter, typed: str) -> tuple[str, str]:
    """The whole list, as "Tinkerer, Quick Draw tier 2". A talent that is listed or already held needs no tier."""
    rules = book[CharacterRules]
    known = {folded(name): Talent(name=name, tier=listed.tier) for name, listed in rules.talents.items()}
    known |= {folded(talent.name): talent for talent in sheet.talents}
    talents = []
    for part in _items(typed, "talent", limits.MOST_TALENTS):
        if tiered := _TIERED.fullmatch(part):
            name = known[folded(tiered[1])].name if folded(tiered[1]) in known else tiered[1]
            talents.append(Talent(name=name, tier=_number(tiered[2], 0, 1, rules.limits.highest_tier, "the tier")))
        elif folded(part) in known:
            talents.append(known[folded(part)])
        else:
            raise Refusal(f"I do not know the tier of “{part}”. List every talent, as “Tinkerer, {part} tier 2”.")
    before, sheet.talents = sheet.talents, talents
    for lost in {talent.name for talent in before} - {talent.name for talent in talents}:
        sheet.house_abilities.pop(lost, None)
    return ", ".join(map(str, before)), ", ".join(map(str, talents))
