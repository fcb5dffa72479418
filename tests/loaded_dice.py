"""Dice whose next faces a test can choose."""

from collections import deque
from random import Random

from rules.dice.roller import Dice


class LoadedRandom(Random):
    """Gives the faces that were loaded, and seeded ones after those."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.loaded = deque()

    def load(self, *faces):
        self.loaded = deque(faces)

    def randint(self, low, high):
        if not self.loaded:
            return super().randint(low, high)
        face = self.loaded.popleft()
        assert low <= face <= high, f"a loaded {face} was asked for on a d{high}"
        return face


def loaded(*faces, seed=0):
    rng = LoadedRandom(seed)
    rng.load(*faces)
    return Dice(rng)
