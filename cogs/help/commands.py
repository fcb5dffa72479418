"""`/help` and `/about`."""

from collections.abc import Iterable

from discord import app_commands

from cogs.help import embeds
from cogs.help.topics import TOPICS, Command, commands_of
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Card, Private
from cogs.shared.table import Table
from rules.names import match


def subjects(table: Table) -> dict[str, str | Command]:
    """Each task, and each command by name. A group's name stands for its task."""
    found: dict[str, str | Command] = {name: name for name in TOPICS}
    for name, topic in TOPICS.items():
        found |= dict.fromkeys(topic.commands, name)
        found |= {command.qualified_name: command for command in commands_of(topic, table.app.commands)}
    return found


def page(table: Table, subject: str | Command) -> Card:
    if isinstance(subject, str):
        return embeds.topic(subject, commands_of(TOPICS[subject], table.app.commands))
    return embeds.command(subject)


@completes
async def subject_names(table: Table) -> Iterable[str]:
    return subjects(table)


@app_commands.command(name="help")
@app_commands.autocomplete(topic=subject_names)
@answers
async def show_help(table: Table, topic: str | None = None) -> Answer:
    """Get started, or find the command for a task.

    Args:
        topic: A task or a command.
    """
    if topic is None:
        return Private(embeds.welcome())
    return Private(page(table, match(topic.strip().removeprefix("/"), subjects(table), "command or task")))


@app_commands.command()
@answers
async def about(table: Table) -> Answer:
    """Show the version, credits and licences."""
    return Private(embeds.about())
