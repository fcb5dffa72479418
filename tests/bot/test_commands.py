"""Discord's limits on commands, most of which neither discord.py nor simcord checks, and syncing them."""

import re

import pytest
import simcord

from bot import create_bot

SUBCOMMAND, GROUP = 1, 2


def size(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


def faults(node, path=()):
    path = (*path, node["name"])
    options, choices = node.get("options", []), node.get("choices", [])
    required = [option.get("required", False) for option in options]
    holds = {
        "name": re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]),
        # discord.py fills in an ellipsis for a missing description, and ends one that it cut short with another.
        "description": 0 < len(node["description"]) <= 100 and not node["description"].endswith("…"),
        "25 options": len(options) <= (20 if path == ("combat",) else 25),
        "namesakes": len({option["name"] for option in options}) == len(options),
        "required first": required == sorted(required, reverse=True),
        "25 choices": len(choices) <= 25,
        "choice": all(0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices),
        "choices and autocomplete": not (choices and node.get("autocomplete")),
        "nesting": len(path) <= {GROUP: 2, SUBCOMMAND: 3}.get(node["type"], 4),
        "length": node.get("max_length", 0) <= 6000,
        "range": all(abs(node.get(bound, 0)) < 2**53 for bound in ("min_value", "max_value")),
        # Discord allows 8,000. The rest is room to grow.
        "size": size(node) < 7000,
    }
    yield from (f"/{' '.join(path)}: {limit}" for limit, held in holds.items() if not held)
    for option in options:
        yield from faults(option, path)


async def test_every_command_fits_discords_limits(game):
    tree = game.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert 0 < len(commands) <= 100
    assert [fault for command in commands for fault in faults(command)] == []


def option(name, **fields):
    return {"type": 3, "name": name, "description": "x" * 100, **fields}


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ([option(f"a{n}") for n in range(26)], "25 options"),
        ([option("a", description="x" * 101)], "description"),
        ([option("a"), option("b", required=True)], "required first"),
        ([option(f"a{n}", type=1, options=[option(f"b{m}") for m in range(9)]) for n in range(9)], "size"),
    ],
)
def test_the_check_finds_a_command_that_breaks_a_limit(options, limit):
    (fault,) = faults(option("broken", type=1, options=options))
    assert fault.endswith(limit)


def syncs(env):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in env.http_requests)


async def test_commands_are_synced_only_when_they_differ(game):
    theirs = game.env.backend.commands[None]
    # As Discord returns them: with fields of its own, and without those that are false.
    theirs["roll", 1]["version"] = "1"
    for each in theirs["roll", 1]["options"]:
        del each["required"]
    await game.restart()
    assert syncs(game.env) == 1
    game.env.backend.commands[None]["roll", 1]["options"][0]["description"] = "From the last release"
    await game.restart()
    assert syncs(game.env) == 2


async def test_an_old_database_gets_its_commands_on_a_new_application(tmp_path):
    for _ in range(2):
        bot = create_bot(tmp_path / "jumpdeck.db")
        async with simcord.run(bot) as env:
            assert ("roll", 1) in env.backend.commands[None]
        await bot.app.store.close()
