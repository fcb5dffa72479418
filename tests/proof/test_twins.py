"""Two tables play one script, and only one of them holds a secret. A player must be unable to tell which."""

import re
from random import Random

import pytest

from tests.fights import rifleman
from tests.harness import Game, controls_of, text_of
from tests.proof.monkey import EFFORT
from tests.psions import psion

SECRET = "Zyzzyx"
STEPS = 25

# These find the hidden by design, and show the whole table.
REVEALING = ("Scout", "GM view", "Why")
ASKED = [
    *("combat status", "op briefing", "company show", "company contracts", "company roster", "vehicle show"),
    "op intel",
    *("drone ai status", "psi status", "psi warn", "vehicle board", "drone restore", "campaign log", "undo"),
]
TYPED = [("vehicle board", "vehicle"), ("drone jam", "target"), ("drone scout", "drone"), ("psi view", "place")]
TYPED += [("vehicle show", "vehicle"), ("vehicle repair", "vehicle"), ("company contract", "employer")]

HIDING = {"name": SECRET, "hidden": True}
NEAR = {**HIDING, "zone": "Crew", "side": "Opposition"}
IN_A_FIGHT = {
    "vehicle": [("vehicle add", {"vehicle": "APC", **NEAR}), ("vehicle drive", {"who": SECRET, "zone": "Opposition"})],
    "empty vehicle": [("vehicle save", {"name": SECRET}), ("vehicle add", {"vehicle": SECRET, **NEAR, "crew": "none"})],
    "drone": [
        ("drone add", {"drone": "Gun drone", **NEAR}),
        ("drone control", {"drone": SECRET, "mode": "landed"}),
        ("drone control", {"drone": SECRET, "mode": "autonomous"}),
        ("drone scout", {"drone": SECRET, "zone": "Crew"}),
    ],
    "psion": [
        ("combat add", {"npc": "Military Psionic", "count": 2, **NEAR}),
        ("psi net", {"psion": f"{SECRET} 1"}),
        ("psi scan", {"psion": f"{SECRET} 2", "target": "Kade"}),
        ("psi sense", {"psion": f"{SECRET} 2"}),
    ],
}


def even_dice(game, monkeypatch, face):
    """Every die shows one face, so that a secret's rolls cannot shift anyone else's."""
    monkeypatch.setattr(game.rng, "randint", lambda low, high: min(face, high))


def as_read(messages):
    """Without the ids, which are random."""
    controls = [control for message in messages for control in controls_of(message)]
    labels = [
        [each.get("label"), [(o["label"], o.get("description")) for o in each.get("options", ())]] for each in controls
    ]
    return re.sub(r"<[@#t][^>]*>|\d\d:\d\d", "", text_of(messages)).splitlines(), labels


async def seated(game):
    twins = game, Game(game.env, game.database, game.rng)
    for table in twins:
        await table.start()
        await table.give(table.ann, psion(PSI=30, END=15))
        await table.give(table.bob, rifleman(skills={"Slug Rifle": 1, "Computer": 1}, END=15))
        await table.run(table.gm, "company start")
    return twins


async def run_all(table, commands):
    for command, options in commands:
        table.rng.seed(0)
        seen = await table.run(table.gm, command, **options)
        assert not seen.is_error, seen


async def known_to_bob(table):
    found = [await table.suggest(table.bob, command, option) for command, option in TYPED]
    for command in ASKED:
        await table.run(table.bob, command)
    return [
        *map(as_read, ([message] for message in table.channel.history(viewer=table.bob))),
        *found,
        as_read(table.dms(table.bob)),
    ]


async def play(table, seed):
    """Whoever is up presses buttons at random."""
    rng = Random(seed)
    for step in range(STEPS):
        table.rng.seed(step)
        shown = await table.run(table.bob, "combat status")
        title = shown.message.embeds[0].title
        who = table.ann if "Sera" in title else table.bob if "Kade" in title else table.gm
        for _ in range(3):
            buttons = [label for label in shown.buttons if not label.startswith(REVEALING)]
            if options := [label for label in shown.options if SECRET not in label]:
                shown = await table.pick(who, shown, rng.choice(options))
                break
            shown = await table.press(who, shown, rng.choice(buttons))
            if not (shown.private and shown.controls) or "GM view" in shown.buttons or "Refresh" in shown.buttons:
                break


async def assert_alike(twins):
    keeper, other = [await known_to_bob(table) for table in twins]
    for ours, theirs in zip(keeper, other, strict=False):
        assert ours == theirs
    assert len(keeper) == len(other)


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize("secret", IN_A_FIGHT)
async def test_a_fight_reads_the_same_with_something_hidden_in_it(game, monkeypatch, secret, seed):
    even_dice(game, monkeypatch, 2 + (seed + len(secret)) % 3)
    twins = await seated(game)
    for table in twins:
        await run_all(
            table,
            [
                ("combat start", {}),
                ("vehicle add", {"vehicle": "Technical", "zone": "Crew"}),
                ("vehicle add", {"vehicle": "Truck"}),
                ("drone add", {"drone": "Recon drone", "operator": "Kade", "control": "autonomous"}),
                ("drone add", {"drone": "Gun drone"}),
                ("drone ai add", {"bwd": 9}),
                *(IN_A_FIGHT[secret] if table is game else ()),
            ],
        )
        await play(table, seed)
    await assert_alike(twins)


@pytest.mark.parametrize(
    ("grade", "secret"),
    [
        ("Poor", {"npc": "Tank", "hidden": True}),
        ("Fair", {"npc": "CTU", "count": 9, "zone": SECRET, "hidden": True}),
        ("Good", {"npc": "Gun drone", "count": 3, "zone": SECRET, "hidden": True}),
    ],
)
async def test_an_operation_reads_the_same_with_a_force_lying_in_wait(game, monkeypatch, grade, secret):
    even_dice(game, monkeypatch, 6)
    twins = await seated(game)
    for table in twins:
        await run_all(table, [("op start", {"intelligence": grade}), ("op opposition", {"npc": "Militia"})])
        await run_all(table, [("op opposition", secret)] * (table is game))
        await table.run(table.bob, "op prepare", action="Recon")
        await table.run(table.ann, "op prepare", action="Intel")
        await run_all(table, [("op launch", {}), ("combat next", {}), ("combat end", {}), ("op end", {})])
    await assert_alike(twins)


@pytest.mark.parametrize(("grade", "counts"), [("Poor", (1, 20)), ("Fair", (5, 10))])
async def test_a_briefing_tells_no_more_than_its_grade(game, monkeypatch, grade, counts):
    even_dice(game, monkeypatch, 3)
    twins = await seated(game)
    for table, npc, count in zip(twins, ("Militia", "CTU"), counts, strict=True):
        force = {"npc": npc, "count": count, "zone": npc}
        await run_all(table, [("op start", {"intelligence": grade}), ("op opposition", force)])
    await assert_alike(twins)


async def test_reinforcements_that_the_surprise_roll_brings_cannot_be_told_from_none(game, monkeypatch):
    twins = await seated(game)
    for table, face in zip(twins, (1, 6), strict=True):
        even_dice(game, monkeypatch, 3)
        await run_all(table, [("op start", {"intelligence": "Poor"}), ("op opposition", {"npc": "Militia"})])
        even_dice(game, monkeypatch, face)
        await table.press(table.gm, await table.run(table.gm, "op desk"), "Roll surprise")
        even_dice(game, monkeypatch, 3)
        await run_all(table, [("op launch", {}), ("combat next", {})])
    await assert_alike(twins)


async def test_a_secret_contract_and_a_secret_operation_leave_no_trace(game, monkeypatch):
    even_dice(game, monkeypatch, 3)
    twins = await seated(game)
    await run_all(game, [("company contract", {"employer": SECRET, "secret": True}), ("op start", {"secret": True})])
    await run_all(game, [("op opposition", {"npc": "Militia"})])
    for table in twins:
        table.rng.seed(0)
        offer = await table.run(table.gm, "company contract", employer="Vela")
        await table.press(table.bob, offer, "Accept")
    await assert_alike(twins)
