"""A psion who is ready to play."""

from tests.sheets import sheet

TALENTS = ("Telepathy", "Awareness", "Telekinesis", "Pyrokinesis", "Clairvoyance")


def psion(name="Sera", talents=TALENTS, strain=None, gear=("Pistol",), **scores):
    """PSI 8 and level 0 in each talent, so that a power's total is just its dice."""
    made = sheet(name, dict.fromkeys(talents, 0), gear, **{"PSI": 8, **scores})
    made.psyche.strain_spent = 0 if strain is None else made.scores["PSI"] - strain
    return made
