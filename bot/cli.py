"""The `jumpdeck` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bot.stopping import run_until_stopped
from rules.errors import Refusal


def _demo(options: argparse.Namespace) -> None:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it"))):
        raise Refusal('The demo needs its extra: in the project\'s folder, run pip install ".[demo]" and try again.')
    from bot.demo.session import play

    run_until_stopped(play(options.data / "jumpdeck.db", options.port, browser=not options.no_browser))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="jumpdeck", description="A Discord bot for science-fiction tabletop games.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    demo = commands.add_parser("demo", help="play in your browser, with no Discord account")
    demo.add_argument("--port", type=int, default=0, help="the table's port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--data", type=Path, default=Path("jumpdeck-demo"), help="folder to keep the game in")
    demo.add_argument("--no-browser", action="store_true", help="only print the addresses")
    demo.set_defaults(command=_demo)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except Refusal as refusal:
        sys.exit(str(refusal))
