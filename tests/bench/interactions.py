"""Every command, control and autocomplete, as the plays in tests/bench/plays exercise them."""

import importlib
from pathlib import Path
from statistics import median

from discord import app_commands

from bot.features import load_features
from tests.bench.stopwatch import timed_game

PLAYS = sorted(path.stem for path in (Path(__file__).parent / "plays").glob("[!_]*.py"))


def uncovered(timed):
    """What no play reached. Options that share an autocomplete function are covered by any one of them."""
    features = load_features()
    work = dict(features.controls)
    for top in features.commands:
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if isinstance(command, app_commands.Command):
                name = f"/{command.qualified_name}"
                work[name] = command
                work |= {
                    f"{name} {o.display_name}?": o.autocomplete for o in command._params.values() if o.autocomplete
                }
    reached = {work[name] for name in timed}
    return sorted(name for name, piece in work.items() if piece not in reached)


async def play(feature, size, rounds):
    """One round to warm up, then `rounds` that count, each with other dice."""
    script = getattr(importlib.import_module(f"tests.bench.plays.{feature}"), size)
    samples = {}
    for number in range(rounds + 1):
        async with timed_game(samples if number else {}, seed=number) as game:
            await script(game)
    return samples


async def report(features, rounds):
    rows, timed, walls, bares = [], set(), [], []
    for feature in features:
        for size in ("small", "large"):
            samples = await play(feature, size, rounds)
            bares.append(bare := median(sample.cpu for sample in samples.pop("bare")))
            timed |= set(samples)
            for name, all_samples in samples.items():
                for budget in {sample.budget for sample in all_samples}:
                    some = [sample for sample in all_samples if sample.budget == budget]
                    cpu = median(sample.cpu for sample in some)
                    requests, simulator = max(s.requests for s in some), median(s.simulator for s in some)
                    rows.append((name, f"{feature}/{size}", cpu, cpu / bare, budget, requests, simulator))
                    walls += [sample.wall for sample in some if budget]
    rows.sort(key=lambda row: -(row[3] / row[4]) if row[4] else row[2] ** -1)
    headings = f"{'CPU ms':>8}{'in simcord':>12}{'x bare':>8}{'target':>8}{'requests':>10}"
    print(f"{'interaction':38}{'play':20}{headings}")
    for name, where, cpu, ratio, budget, requests, simulator in rows:
        over = "  OVER" if budget and ratio > budget else ""
        figures = f"{cpu * 1e3:8.2f}{simulator * 1e3:12.2f}{ratio:8.1f}{budget or 'file':>8}{requests:10}"
        print(f"{name:38}{where:20}{figures}{over}")
    print(f"\nbare reply: {median(bares) * 1e3:.2f} ms of CPU")
    for budget in (3, 6, 8):
        if ratios := [row[3] for row in rows if row[4] == budget]:
            within = f"{sum(ratio <= budget for ratio in ratios)} of {len(ratios)} within it"
            print(f"target {budget}x: median {median(ratios):.1f}x, worst {max(ratios):.1f}x, {within}")
    print(
        f"p99 from delivery to idle: {sorted(walls)[int(len(walls) * 0.99)] * 1e3:.1f} ms over {len(walls):,} answers"
    )
    if features == PLAYS:
        print(f"not covered by any play: {', '.join(uncovered(timed)) or 'nothing'}")
