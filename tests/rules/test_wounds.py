import pytest

from rules.cepheus.checks import check
from rules.cepheus.states import can_act, wound_state
from rules.cepheus.wounds import set_pools, take_damage
from tests.loaded_dice import loaded
from tests.sheets import BOOK, sheet


@pytest.mark.parametrize(
    ("amount", "state"),
    [(0, "Unhurt"), (7, "Scratched"), (8, "Wounded"), (11, "Seriously wounded"), (14, "Down"), (15, "Dead")],
)
def test_damage_comes_off_stamina_then_lifeblood(amount, state):
    harm = take_damage(BOOK, sheet(), amount, loaded())
    assert (harm.after, harm.killed) == (state, state == "Dead")
    assert (harm.stamina, harm.lifeblood) == (max(0, 7 - amount), max(0, min(7, 14 - amount)))


def test_kia_is_measured_against_full_lifeblood():
    kade = sheet()
    take_damage(BOOK, kade, 10, loaded())
    assert take_damage(BOOK, kade, 14, loaded()).after == "Down"


def test_a_limb_shot_cannot_kill():
    assert take_damage(BOOK, sheet(), 40, loaded(), can_kill=False).after == "Down"


def test_stamina_damage_does_not_spill():
    harm = take_damage(BOOK, sheet(), 40, loaded(), stamina_only=True)
    assert (harm.stamina, harm.lifeblood, harm.after, harm.stress) == (0, 7, "Scratched", None)


def test_a_psionic_push_bypasses_stamina():
    harm = take_damage(BOOK, sheet(), 2, loaded(), lifeblood_only=True)
    assert (harm.stamina, harm.lifeblood) == (7, 5)


def test_a_wound_costs_stress_and_a_point_on_checks():
    kade = sheet()
    harm = take_damage(BOOK, kade, 8, loaded(3))
    assert (harm.stress.amount, harm.stress.why, check(BOOK, kade, "DEX").dm) == (3, "wounded", -1)


@pytest.mark.parametrize(("faces", "awake"), [((5, 5), True), ((5, 4), False)])
def test_the_seriously_wounded_check_once_to_stay_conscious(faces, awake):
    kade = sheet()
    harm = take_damage(BOOK, kade, 11, loaded(*faces))
    assert (can_act(kade), harm.dropped, harm.knocked_out) == (awake, not awake, not awake)
    assert take_damage(BOOK, kade, 1, loaded()).consciousness is None


def test_setting_lifeblood_brings_back_the_dead():
    kade = sheet()
    take_damage(BOOK, kade, 15, loaded())
    set_pools(kade, lifeblood=5)
    assert (wound_state(kade), can_act(kade)) == ("Wounded", True)
