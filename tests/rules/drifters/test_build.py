from random import Random

import pytest

from rules.dice.roller import Dice
from rules.drifters import build, checks, spending
from rules.drifters.build import SOURCES, Build
from rules.drifters.sheet import Drifter
from rules.drifters.skills import DrifterSkills
from rules.drifters.spending import Purchase
from rules.errors import Refusal
from rules.gear import Armour
from rules.rulebook import Rulebook
from tests.drifters import drifter
from tests.sheets import BOOK

XP = {"Human": 110, "Ilyari": 95, "Ssarathi": 100, "Felina": 90, "Dhoran": 95}
CREDITS = {"Coreworlder": 1800, "Corporate": 1800, "Frontier-Born": 400, "Pilgrim": 400}
SKILLS, CHARACTERISTICS = list(BOOK[DrifterSkills].skills), list(BOOK[DrifterSkills].characteristics)


def started(species="Human", background="Shipborn", career="Engineer", book=BOOK, **choices):
    made = Build(name="Davan", species=species, **choices)
    build.choose(book, made, "background", background)
    build.choose(book, made, "career", career)
    return made


def cost(made, kind, *names, tier=0):
    before = build.assemble(BOOK, made).sheet.xp
    for name in names:
        build.buy(BOOK, made, Purchase(kind, name, tier))
    return before - build.assemble(BOOK, made).sheet.xp


def test_a_characteristic_from_2_to_4_costs_30_then_40():
    made = started()
    assert [cost(made, "characteristic", "Might") for _ in range(2)] == [30, 40]


def test_a_profession_skill_to_rank_2_costs_5_then_10_and_any_other_costs_more():
    made = started()
    assert [cost(made, "skill", name) for name in ("Craft", "Craft", "Lore", "Lore")] == [5, 10, 10, 15]


def test_davan_kel_comes_out_as_in_the_book():
    made = started(raised="Intellect", lowered="Charisma")
    assert cost(made, "talent", "Tinkerer", tier=1) == 0
    sheet = build.finish(BOOK, made)
    assert (sheet.xp, sheet.credits, sheet.skills) == (110, 900, {})
    assert sheet.characteristics == {**dict.fromkeys(CHARACTERISTICS, 2), "Intellect": 3, "Charisma": 1}
    assert ", ".join(sheet.profession_skills) == (
        "Pilot, Craft, Perception, Streetwise, Science, Electronics, Athletics, Fortitude"
    )
    cost(made, "characteristic", "Intellect")
    cost(made, "skill", *["Craft", "Electronics", "Science"] * 2, "Pilot")
    sheet = build.finish(BOOK, made)
    assert (sheet.xp, sheet.derived(BOOK), sheet.melee_defense, sheet.ranged_defense) == (20, (1, 12, 12), 0, 0)
    assert checks.rating(BOOK, sheet, "Perception")[1:] == ("Savvy", 2, 0)
    assert checks.rating(BOOK, sheet, "Readiness")[1:] == ("Willpower", 2, 0)
    assert (len(sheet.inventory.stacks), sheet.languages) == (4, ["Standard"])


@pytest.mark.parametrize(("might", "resistance", "wounds"), [(1, 1, 11), (2, 1, 12), (3, 2, 13), (4, 2, 14)])
def test_resistance_is_half_might_rounded_up(might, resistance, wounds):
    assert drifter(Might=might).derived(BOOK)[:2] == (resistance, wounds)


def test_worn_armour_adds_to_resistance():
    sheet = drifter(resistance_bonus=1)
    sheet.inventory.add(Armour(name="Padded suit", rating=2))
    assert sheet.derived(BOOK).resistance == 4


@pytest.mark.parametrize(
    ("purchase", "cause"),
    [
        (Purchase("skill", "Craft"), "above rank 2"),
        (Purchase("characteristic", "Intellect"), "above 4"),
        (Purchase("talent", "Ace", 3), "1 to 2"),
    ],
)
def test_creation_refuses_rank_3_characteristic_5_and_tier_3(purchase, cause):
    made = started(raised="Intellect", lowered="Charisma")
    cost(made, "characteristic", "Intellect")
    cost(made, "skill", "Craft", "Craft")
    with pytest.raises(Refusal, match=cause):
        build.buy(BOOK, made, purchase)


def test_half_an_adjustment_does_nothing():
    assert set(build.finish(BOOK, started(raised="Might")).characteristics.values()) == {2}


def test_only_the_first_tier_1_talent_is_free():
    made = started()
    assert [cost(made, "talent", name, tier=tier) for name, tier in (("A", 2), ("B", 1), ("C", 1))] == [10, 0, 5]
    build.refund(made, 1)
    assert build.finish(BOOK, made).xp == 100


def test_printed_skill_lists_are_fixed():
    with pytest.raises(Refusal, match="fixed"):
        build.pick_skills(BOOK, started(), "background", ["Lore"])


@pytest.mark.parametrize(
    ("background", "skills", "extra"),
    [("Academic", [], True), ("Coreworlder", [], True), ("Military", ["Lore"], True), ("Military", [], False)],
)
def test_an_extra_language_needs_the_right_background_or_lore(background, skills, extra):
    made = started(background=background, language="Cant")
    cost(made, "skill", *skills)
    assert build.finish(BOOK, made).languages == ["Standard", "Cant"][: 1 + extra]


def audit(sheet):
    """The book's limits and prices, worked out from the finished sheet alone."""
    scores = list(sheet.characteristics.values())
    assert all(1 <= score <= 4 for score in scores)
    assert all(1 <= rank <= 2 for rank in sheet.skills.values())
    assert sheet.credits == CREDITS.get(sheet.background, 900)
    assert 5 <= len(sheet.profession_skills) <= 9
    tiers = [talent.tier for talent in sheet.talents]
    assert set(tiers) <= {1, 2}
    spent = 5 * sum(tiers) - 5 * (1 in tiers)
    spent += sum({1: 5, 2: 15}[n] + 5 * n * (name not in sheet.profession_skills) for name, n in sheet.skills.items())
    from_one = {1: 0, 2: 20, 3: 50, 4: 90}
    plain, adjusted = sum(from_one[score] for score in scores) - 6 * 20, scores.count(1) <= 1 and max(scores) >= 3
    assert sheet.xp >= 0
    assert XP[sheet.species] - sheet.xp - spent in [plain] * (1 not in scores) + [plain - 10] * adjusted


def random_build(rng):
    """Chosen with no regard for the rules, by someone who then changes their mind."""
    names = [rng.choice(list(build.listed(BOOK, source))) for source in SOURCES]
    made = started(rng.choice(list(XP)), *names)
    if rng.random() < 0.7:
        made.raised, made.lowered = rng.sample(CHARACTERISTICS, 2)
    if names[1] != "Engineer":
        build.pick_skills(BOOK, made, "career", rng.sample(SKILLS, 5))
    wanted = [Purchase("skill", name) for name in rng.sample(SKILLS, 4)]
    wanted += [Purchase("characteristic", name) for name in rng.sample(CHARACTERISTICS, 2)]
    wanted += [Purchase("talent", name, rng.randint(1, 3)) for name in "AB"]
    made.purchases = rng.choices(wanted, k=12)
    build.refund(made, rng.randrange(12))
    return build.finish(BOOK, made)


def test_ten_thousand_random_builds_are_all_legal():
    rng = Random(4)
    for _ in range(10_000):
        audit(random_build(rng))


def test_quick_builds_are_legal_and_good_at_their_career():
    dice, careers = Dice(Random(5)), build.listed(BOOK, "career")
    sheets = [build.quick(BOOK, dice, "Vex") for _ in range(1000)]
    for sheet in sheets:
        audit(sheet)
        assert sheet.xp < 10
        assert len(sheet.talents) == 1
        assert sheet.skills[careers[sheet.career].skills[0]] == 2
    assert [len({getattr(sheet, key) for sheet in sheets}) for key in ("species", *SOURCES)] == [5, 8, 8]


def test_there_are_25_skills_in_six_categories():
    skills = BOOK[DrifterSkills].skills
    assert (len(skills), len({skill.category for skill in skills.values()})) == (25, 6)


def test_a_house_skill_and_species_still_work_at_a_table_without_them():
    house = Rulebook(
        {
            "void_drifters/skills": {"skills": {"Cooking": {"characteristic": "Savvy"}}},
            "void_drifters/species": {"species": {"Moth": {"xp": 50, "traits": {"Wings": {"effect": "boon"}}}}},
        }
    )
    made = started("Moth", book=house)
    build.buy(house, made, Purchase("skill", "Cooking"))
    sheet = Drifter.model_validate_json(build.finish(house, made).model_dump_json())
    assert checks.rating(BOOK, sheet, "Cooking")[1:] == ("Savvy", 2, 1)
    assert list(sheet.abilities(BOOK)) == ["Wings"]


def test_after_creation_skills_reach_5_and_characteristics_cannot_be_bought():
    sheet = drifter(skills={"Craft": 2}, profession_skills=["Craft"], xp=200)
    assert [spending.buy(BOOK, sheet, Purchase("skill", "Craft")).cost for _ in range(3)] == [15, 20, 25]
    for purchase, cause in ((Purchase("skill", "Craft"), "rank 5"), (Purchase("characteristic", "Might"), "Growth")):
        with pytest.raises(Refusal, match=cause):
            spending.buy(BOOK, sheet, purchase)
    assert sheet.xp == 140
