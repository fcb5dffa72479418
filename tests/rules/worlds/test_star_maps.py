from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from rules.rulebook import Rulebook
from rules.worlds import hexes
from rules.worlds.chart import Chart
from rules.worlds.routes import route
from rules.worlds.systems import StarMaps, fuel_at, is_amber, roll_bases, roll_systems
from rules.worlds.uwp import decode
from rules.worlds.world import World
from tests.loaded_dice import loaded

BOOK = Rulebook()
MAPS = BOOK[StarMaps]
FACES = range(1, 7)


def chart(**worlds):
    """Each world is its hex, then "dry" or "red" if it is."""
    made = []
    for name, text in worlds.items():
        uwp = "X100000-0" if "dry" in text else "A788899-8"
        made.append(World(name, uwp, hex=text[:4], zone="R" if "red" in text else ""))
    return Chart(made)


def test_even_columns_sit_half_a_hex_lower():
    assert hexes.within("0202", 1) == ["0102", "0103", "0201", "0202", "0203", "0302", "0303"]
    assert hexes.within("0302", 1) == ["0201", "0202", "0301", "0302", "0303", "0401", "0402"]
    assert [len(hexes.within("1620", parsecs)) for parsecs in (2, 6)] == [19, 127]


def test_subsectors_are_lettered_in_rows_of_four():
    assert "".join(map(hexes.subsector_of, ["0810", "0901", "3210", "0111", "3240"])) == "ABDEP"
    assert all(set(map(hexes.subsector_of, hexes.subsector(each).hexes)) == {each} for each in hexes.SUBSECTORS)


@pytest.mark.parametrize(("density", "faces"), [("rift", 1), ("sparse", 2), ("standard", 3), ("dense", 4)])
def test_density_sets_how_many_faces_hold_a_system(density, faces):
    assert sum(len(roll_systems(BOOK, loaded(face), ["0101"], density, cleanup=False)) for face in FACES) == faces


def test_gas_giants_and_belts_have_their_exact_distribution():
    throws = list(product(FACES, repeat=3))
    assert Counter(MAPS.gas_giants.count(loaded(*each)) for each in throws) == {0: 36, 1: 90, 2: 30, 3: 30, 4: 30}
    assert Counter(MAPS.belts.count(loaded(*each)) for each in throws) == {0: 18, 1: 132, 2: 33, 3: 33}
    assert [MAPS.belts.count(loaded(face), certain=True) for face in FACES] == [1, 1, 1, 1, 2, 3]


class Throws:
    """Dice that give these pairs, without the cost of a generator for each of 46,656 cases."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, count, sides):
        return [next(self.faces) for _ in range(count)]


@pytest.mark.parametrize(
    ("port", "naval", "scout", "pirate"),
    [("A", 15, 6, 0), ("B", 15, 10, 1), ("C", 0, 15, 1), ("D", 0, 21, 1), ("E", 0, 0, 1), ("X", 0, 0, 1)],
)
def test_bases_have_their_exact_distribution(port, naval, scout, pirate):
    pairs = {total: (total // 2, total - total // 2) for total in range(2, 13)}
    found = Counter()
    for a, b, c in product(pairs, repeat=3):
        ways = (6 - abs(a - 7)) * (6 - abs(b - 7)) * (6 - abs(c - 7))
        found[roll_bases(MAPS, Throws(pairs[a] + pairs[b] + pairs[c]), port)] += ways
    assert found == Counter(
        {
            "A": naval * scout * 36,
            "N": naval * (36 - scout) * 36,
            "G": (36 - naval) * scout * pirate,
            "S": (36 - naval) * scout * (36 - pirate),
            "P": (36 - naval) * (36 - scout) * pirate,
            "": (36 - naval) * (36 - scout) * (36 - pirate),
        }
    )


def test_amber_zones():
    amber = ["A7A8855-8", "A788805-8", "A788875-8", "A7888A5-8", "A788850-8", "A788859-8"]
    assert all(is_amber(MAPS, decode(uwp)) for uwp in amber)
    assert not is_amber(MAPS, decode("A798888-8"))


def test_a_rolled_sector_has_distinct_names_and_no_red_zone():
    worlds = roll_systems(BOOK, loaded(), hexes.SECTOR.hexes, "dense", cleanup=False)
    assert len({world.name for world in worlds}) == len(worlds) > 800
    assert {world.zone for world in worlds} == {"", "A"}
    assert all(world.belts for world in worlds if world.profile.size == 0)


@pytest.mark.parametrize(
    ("uwp", "pbg", "fuel"),
    [
        ("B788899-8", "101", ["refined fuel", "gas giant", "water"]),
        ("D7A8899-8", "100", ["unrefined fuel"]),
        ("E700899-8", "110", []),
        ("???????-?", "???", []),
    ],
)
def test_where_to_refuel(uwp, pbg, fuel):
    assert fuel_at(BOOK, World("Tern", uwp, pbg=pbg)) == fuel


def fewest_jumps(places, start, end, jump):
    reached, ring, jumps = {start}, {start}, 0
    while ring and end not in ring:
        ring = {there for here in ring for there in hexes.within(here, jump) if there in places} - reached
        reached, jumps = reached | ring, jumps + 1
    return jumps if ring else -1


@pytest.mark.parametrize("jump", range(1, 7))
def test_routes_are_as_short_as_a_plain_search_finds(jump):
    rng = Random(jump)
    for _ in range(6):
        places = rng.sample(list(hexes.PLACES), 750 // jump**2 + 20)
        stars = chart(**{place: place + rng.choice(["", "", "dry", "red"]) for place in places})
        path = route(BOOK, stars, places[0], places[1], jump)
        assert len(path) - 1 == fewest_jumps(set(places), places[0], places[1], jump)
        assert not path or (path[0], path[-1]) == (places[0], places[1])
        assert all(end in places and hexes.distance(start, end) <= jump for start, end in pairwise(path))


def test_a_route_does_not_wrap_round_the_edge():
    assert route(BOOK, chart(a="0140", b="0201"), "0140", "0201", 6) == []


@pytest.mark.parametrize("fault", ["dry", "red"])
def test_a_bad_stop_is_avoided_if_that_costs_nothing_or_the_route_is_to_be_safe(fault):
    assert route(BOOK, chart(a="0102", b=f"0201 {fault}", c="0202", d="0302"), "0102", "0302", 1)[1] == "0202"
    line = chart(a="0101", b=f"0102 {fault}", c="0103", d="0201", e="0202")
    assert route(BOOK, line, "0101", "0103", 1) == ["0101", "0102", "0103"]
    assert route(BOOK, line, "0101", "0103", 1, safe=True) == ["0101", "0201", "0202", "0103"]
