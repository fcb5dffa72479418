from fractions import Fraction
from itertools import product

import pytest

from rules.drifters import checks, harm, notation, pool
from rules.drifters.checks import Opponent
from rules.drifters.pool import Pool
from rules.errors import Refusal
from tests.drifters import drifter
from tests.loaded_dice import loaded
from tests.sheets import BOOK

# s success, f failure, e edge, n snag, ! breakthrough, ? disaster.
FACES = ["- s s ss e e se ee", "- s s ss ss e se se se ee ee s!", "- - s se ee e"]
FACES += ["- f ff n n n nn fn", "- f f ff ff n n fn fn nn nn f?", "- - f f n n"]


def check(sheet, skill, against=None, bane=0, using=()):
    made = checks.check(BOOK, checks.rating(BOOK, sheet, skill), against, bane=bane)
    checks.apply(BOOK, sheet, made, using)
    return made


@pytest.mark.parametrize(("score", "rank", "dice"), [(2, 0, (2, 0)), (3, 1, (2, 1)), (2, 2, (0, 2)), (2, 5, (3, 2))])
def test_ranks_upgrade_the_characteristics_dice(score, rank, dice):
    assert check(drifter(skills={"Craft": rank}, Intellect=score), "Craft").pool == (*dice, 0, 2, 0, 0)


def test_failures_cancel_successes_but_not_a_breakthrough():
    result = pool.roll(BOOK, Pool(upgraded=1, difficulty=1), loaded(12, 8))
    assert (result.success, result.successes, result.edge, result.breakthroughs) == (False, 0, -1, 1)


@pytest.mark.parametrize("dice", [Pool(2, 0, 0, 2), Pool(1, 1, 0, 0, 1, 1), Pool(0, 1, 1, 1, 1)])
def test_odds_match_counting_every_roll(dice):
    each = [faces.split() for faces, count in zip(FACES, dice, strict=True) for _ in range(count)]
    rolls = ["".join(faces) for faces in product(*each)]

    def share(plus, minus):
        return Fraction(sum(roll.count(plus) > roll.count(minus) for roll in rolls), len(rolls))

    assert pool.chances(BOOK, dice)[1:] == tuple(share(*pair) for pair in ("sf", "en", "ne", "!x", "?x"))


def test_interface_discipline_adds_a_boon_die_only_when_no_bane_die_applies():
    sheet = drifter(species="Ilyari")
    assert check(sheet, "Pilot", using=["Interface Discipline"]).pool == (2, 0, 1, 2, 0, 0)
    assert check(sheet, "Pilot", using=["Interface Discipline", "Fitted Gear"]).pool == (2, 0, 0, 2, 0, 0)


def test_nothing_is_offered_that_could_do_nothing():
    felina, dhoran = drifter(species="Felina"), drifter(species="Dhoran")
    assert not checks.offers(BOOK, felina, check(felina, "Firearms"))
    assert not checks.offers(BOOK, dhoran, check(dhoran, "Brawl"))


def test_hard_to_shift_helps_a_dhoran_on_either_side_of_an_opposed_check():
    human, dhoran = drifter(), drifter(species="Dhoran", skills={"Brawl": 1}, Might=3)

    def rival(sheet):
        return Opponent(sheet.name, checks.rating(BOOK, sheet, "Brawl"), sheet.abilities(BOOK))

    assert check(dhoran, "Brawl", rival(human), using=["Hard to Shift"]).pool == (2, 1, 1, 2, 0, 0)
    assert check(human, "Brawl", rival(dhoran), using=["Their Hard to Shift"]).pool == (2, 0, 0, 2, 1, 1)


def test_impact_tolerance_stops_one_wound_after_resistance_once_an_encounter():
    sheet = drifter(species="Dhoran", Might=4)
    hits = [(5, False), (2, True), (5, True), (5, True)]
    assert [harm.take_damage(BOOK, sheet, damage, impact=impact).wounds for damage, impact in hits] == [3, 0, 2, 3]


@pytest.mark.parametrize(
    ("species", "ability", "ready"),
    [("Ilyari", "Interface Discipline", 3), ("Felina", "Burst Movement", 2), ("Human", "Cultural Adaptability", 1)],
)
def test_a_longer_period_also_ends_the_shorter_ones(species, ability, ready):
    resets = [
        harm.reset(BOOK, drifter(species=species, used=[ability]), each) for each in ("scene", "encounter", "session")
    ]
    assert resets == [[]] * (3 - ready) + [[ability]] * ready


@pytest.mark.parametrize(
    "typed",
    [
        "2 basic 1 upgraded vs 2 difficulty 1 boon",
        "2 Basic, 1 Upgraded, 1 Boon Die, 2 Difficulty dice",
        "1 boon + 2basic + 1upgraded + 2difficulty # hatch",
        "Pool: 3 + 1 vs. 2, 1 boon",
        "pool 1+3 vs 2 +1 boon",
        "pool 3+1 vs 2 boon",
        "pool 3+1 vs 2 + boon",
        "pool 3+1 boon vs 2",
        "2 basic 1 upgraded boon vs 2",
        "2 basic and 1 upgraded and 1 boon vs 2",
        "\u00a02 basic\u00a01 upgraded 1 boon against 2 difficulty ",
    ],
)
def test_a_pool_reads_the_same_however_it_is_typed(typed):
    assert notation.parse(typed).pool == (2, 1, 1, 2, 0, 0)


def test_a_typed_opponents_rank_upgrades_the_difficulty():
    assert notation.parse("pool 3 vs 3+1 bane").pool == (3, 0, 0, 2, 1, 1)


def test_a_pool_reads_back_what_it_prints():
    assert notation.parse(str(Pool(1, 2, 3, 4, 5, 6))).pool == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize(
    "typed", ["2d6+1 boon", "boon+1", "2d6 basic training", "2d6 # 3 basic", "2 boon", "pools", ""]
)
def test_ordinary_dice_are_not_a_pool(typed):
    assert notation.parse(typed) is None


@pytest.mark.parametrize(
    "typed", ["pool", "0 basic", "21 basic", "2 basic 3", "2 basic -1 boon", "2 basic 2d6", "pool " + "9" * 5000]
)
def test_a_pool_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refusal):
        notation.parse(typed)
