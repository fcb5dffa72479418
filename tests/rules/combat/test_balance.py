from tests.simulated_fights import Force, share_won

INSURGENTS = Force("Insurgent Fighter")


def test_a_side_in_cover_beats_its_twin_in_the_open():
    assert share_won(INSURGENTS._replace(cover="medium"), INSURGENTS, 30) > 0.75


def test_a_side_with_one_gunner_suppressing_beats_its_twin_when_both_are_dug_in():
    dug_in = INSURGENTS._replace(count=8, cover="medium")
    assert share_won(dug_in._replace(suppresses=True), dug_in, 30) > 0.65
