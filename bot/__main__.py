"""`python -m bot` is the `jumpdeck` command."""

from bot.cli import main

main()
