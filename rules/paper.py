"""Reading a character off a paper sheet, as people write one. Nothing is rolled."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.cepheus.catalogue import Catalogue
from rules.cepheus.checks import CheckRules, skill_named
from rules.cepheus.sheet import ROLLED, Background, Service, Sheet
from rules.cepheus.skills import Skills
from rules.drifters.characters import CharacterRules
from rules.drifters.professions import Professions
from rules.drifters.sheet import Drifter
from rules.drifters.skills import DrifterSkills
from rules.drifters.species import Species
from rules.errors import Refusal
from rules.gear import Equipment, Gear, Inventory
from rules.lifepath.creation import Creation
from rules.names import choose, either, folded, match, tidy
from rules.rulebook import Rulebook
from rules.worlds.uwp import DIGITS

_BETWEEN = re.compile(r"[,;·\n]")
_DM = re.compile(r"\(\s*[-+−–]?\d\s*\)")
_RATED = re.compile(r"(\D*)(\d{1,9})")
_GAP = " \t\n,;·/:=-–—−."
_COUNTED = re.compile(r"(?:(\d{1,9}) ?[x×]? )?(.+?)(?: [x×] ?(\d{1,9})| \((\d{1,9})\))?", re.IGNORECASE)


@dataclass(slots=True, frozen=True)
class Paper:
    """The boxes of a paper sheet, as typed. `background` is a homeworld in 334 Cepheus."""

    name: str
    characteristics: str
    skills: str = ""
    career: str = ""
    background: str = ""
    species: str = ""
    age: int | None = None
    xp: int = 0


def cepheus(book: Rulebook, paper: Paper) -> Sheet:
    names = book[CheckRules].spellings
    typed = paper.characteristics.strip()
    if re.fullmatch(f"(?i)[{DIGITS}]{{{len(ROLLED)}}}", typed, re.ASCII):
        typed = " ".join(str(DIGITS.index(digit)) for digit in typed.upper())
    careers = [_service(entry) for entry in _listed(paper.career)]
    background = Background(careers=careers, homeworld=paper.background and tidy(paper.background, "homeworld"))
    terms, served = book[Creation].terms, sum(service.terms for service in careers)
    background.age = terms.first_age + terms.years * served if paper.age is None else paper.age
    scores = _scores(typed, ROLLED, names)
    sheet = Sheet.model_validate({"name": tidy(paper.name), "scores": scores, "background": background})
    for written, level in _rated(paper.skills, "skill"):
        skill = skill_named(book, written)
        if skill in names:
            raise Refusal(f"{skill} is a characteristic. Put it in the characteristics option.")
        if not sheet.may_learn(book, skill, level, in_creation=False):
            cap = book[Skills].caps.in_play
            raise Refusal(f"{skill} {level} passes the cap of {cap}, which counts a specialty with its broad skill.")
        sheet.learn(book, skill, level)
    return sheet


def _service(entry: str) -> Service:
    """ "Navy", "Navy 3" or "Navy (3 terms)"."""
    served = re.fullmatch(r"(?i)(\D+?)[ (:-]+(\d{1,2})(?: terms?)?\)?", entry)
    return Service(career=tidy(served[1] if served else entry, "career"), terms=int(served[2]) if served else 0)


def drifter(book: Rulebook, paper: Paper) -> Drifter:
    listed, professions = book[DrifterSkills], book[Professions]
    names = {listed.called(name): name for name in listed.characteristics}
    skills = {listed.called(name): name for name in listed.skills}
    background = paper.background and choose(paper.background, professions.backgrounds, "background")
    career = paper.career and choose(paper.career, professions.careers, "career")
    sheet = Drifter(
        name=tidy(paper.name),
        species=choose(paper.species or next(iter(book[Species].species)), book[Species].species, "species"),
        background=background,
        career=career,
        characteristics=_scores(paper.characteristics, list(listed.characteristics), names),
        skills={match(written, skills, "skill"): rank for written, rank in _rated(paper.skills, "skill")},
        profession_skills=professions.skills_of(background, career),
        xp=paper.xp,
        languages=[book[CharacterRules].creation.language],
    )
    sheet.details.age = paper.age
    sheet.keep_house_rules(book)
    return sheet


def _scores(typed: str, order: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """Numbers in the sheet's order, or each after its name. A DM in brackets is passed over."""
    pairs = list(_rated(_DM.sub("", typed), "characteristic", named=False))
    bare = len(pairs) == len(order) and not any(name for name, _ in pairs)
    keys = list(order) if bare else [match(name, names, "characteristic") for name, _ in pairs if name]
    if len(set(keys)) != len(pairs) or set(order) - set(keys):
        raise Refusal(
            f"The characteristics are {either(order, 'and', len(order))}. Give each once: "
            f"{len(order)} numbers in that order, or each number after its name."
        )
    scores = dict(zip(keys, (score for _, score in pairs), strict=True))
    return {name: scores[name] for name in (*order, *scores)}


def _rated(typed: str, what: str, *, named: bool = True) -> Iterator[tuple[str, int]]:
    """Each name and its number, from "Pilot-1, Zero-G 0"."""
    for entry in _listed(typed):
        if not entry.rstrip(_GAP)[-1:].isdecimal():
            raise Refusal(f"The {what} “{entry[:80]}” needs a number after it, as in “{entry[:80]} 1”.")
        for before, number in _RATED.findall(entry):
            if named and not before.strip(_GAP):
                raise Refusal(f"“{entry[:80]}” has a number with no {what} before it.")
            yield before.strip(_GAP), int(number)


def _listed(typed: str) -> list[str]:
    entries = (" ".join(entry.split()) for entry in _BETWEEN.split(unicodedata.normalize("NFKC", typed)))
    return [entry for entry in entries if entry]


def pack(book: Rulebook, inventory: Inventory, typed: str, goods: Mapping[str, Gear]) -> list[str]:
    """Add "Rifle, 3 magazines, Frag grenade x2". Returns the names that were unknown, and are kept as plain items."""
    known, unknown = {folded(name): gear for name, gear in book[Catalogue].with_aliases(goods).items()}, []
    for entry in _listed(typed):
        before, name, *after = _COUNTED.fullmatch(entry).groups()  # type: ignore[union-attr]
        count, form = int(before or after[0] or after[1] or 1), folded(name)
        if not count:
            continue
        firearms = [arm for arm in inventory.arms if arm.weapon.magazine]
        if firearms and re.fullmatch("(spare )?mag(azine)?s?", form):
            firearms[-1].stock("standard", count)
        elif gear := known.get(form) or known.get(form.removesuffix("s")):
            inventory.add(gear, count)
        else:
            unknown.append(tidy(name, "name of an item"))
            inventory.add(Equipment(name=unknown[-1]), count)
    return unknown
