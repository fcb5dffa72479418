"""`python -m tests.bench [feature ...]`: a benchmark, not a test. docs/speed.md gives the method."""

import argparse
import asyncio

from tests.bench import dice, growth, interactions, scale

parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
parser.add_argument(
    "parts", nargs="*", help=f"any of: {', '.join(interactions.PLAYS)}, dice, growth, scale; the default is all"
)
parser.add_argument("--rounds", type=int, default=3, help="how often each play is timed")
arguments = parser.parse_args()
parts = arguments.parts or [*interactions.PLAYS, "dice", "growth", "scale"]

if features := [part for part in parts if part not in ("dice", "growth", "scale")]:
    asyncio.run(interactions.report(features, arguments.rounds))
if "dice" in parts:
    dice.report()
if "growth" in parts:
    asyncio.run(growth.report())
if "scale" in parts:
    asyncio.run(scale.report())
