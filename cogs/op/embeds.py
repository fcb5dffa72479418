"""The players' briefing, and the GM's desk."""

from cogs.op import hooks
from cogs.op.actions import OBJECTIVE
from cogs.shared.cards import Card, Colour, Field, Json
from cogs.shared.controls import Control, Option, Style
from cogs.shared.text import Md, bold, counted, join, md
from db.records.operation import Operation
from rules.encounters.spread import Spread
from rules.military.planning import Fact, Force, OperationRules, Planning
from rules.rulebook import Rulebook

PREPARE, SPEND, DESK = Control("op.prepare"), Control("op.spend"), Control("op.desk")
BRIEF, NODES, LAUNCH = Control("op.brief"), Control("op.nodes"), Control("op.launch")
GRADE, SURPRISE = Control("op.grade"), Control("op.surprise")
ADD, REMOVE = Control("op.add"), Control("op.remove")

USES = {
    "reroll": "Reroll a failed check",
    "asset": "Prepared equipment or terrain",
    "rescue": "Buddy rescue or evacuation succeeds",
}
_HINTS = {
    "reroll": "A failed /check or attack has its own button for this",
    "rescue": "In a fight, use planning_point on /medic drag or evacuate",
}
_UPSETS = {
    "reinforcements": "reinforcements that nobody expected join the fight, hidden until you reveal them",
    "ambush": "the team is ambushed",
    None: "no surprise",
}
_EVERYTHING: set[Fact] = {"positions", "weapons", "concealed"}


def briefing(book: Rulebook, operation: Operation, plan: Spread) -> Card:
    """Only what the players know."""
    planning, choosing = operation.planning, not (operation.ready or operation.launched)
    told = [
        md("{}: **{}** · {}", slot.label, plan.parts[key].name, plan.parts[key].text)
        for key, slot in plan.slots.items()
        if plan.parts[key].revealed and key != OBJECTIVE
    ]
    fields = [
        Field(f"Intelligence: {planning.intelligence}", join([planning.grade.text, _known(book, planning)])),
        Field("So far", join(told)),
        Field("Preparations", join(_prepared(planning))),
        Field("Planning: each player picks one", _preparations(book) if choosing else ""),
        Field(f"Planning Points: {planning.points}", _points(planning)),
    ]
    controls: list[Json | list[Json]] = []
    if choosing:
        names = enumerate(book[OperationRules].preparations)
        controls.append([PREPARE.button(name, operation.id, number, style=Style.MAIN) for number, name in names])
    if planning.points:
        uses = [Option(label, use, _HINTS.get(use, "")) for use, label in USES.items()]
        controls.append(SPEND.menu("Spend a Planning Point…", uses, operation.id, len(planning.spent)))
    return Card(operation.name, _aim(plan), fields, controls=[*controls, [DESK.button("GM's desk", operation.id)]])


def desk(book: Rulebook, operation: Operation, plan: Spread) -> Card:
    planning, at = operation.planning, operation.id
    nodes = join(md("{}: **{}**", slot.label, plan.parts[key].name) for key, slot in plan.slots.items())
    forces = join(_force(force, _EVERYTHING) for force in planning.forces)
    fields = [
        Field("Nodes", nodes),
        Field("Opposition", forces or "None yet. Press Add opposition."),
        Field("Ways in and out", planning.ground),
        Field("The briefing says", _known(book, planning)),
        Field("Surprise", _surprise(planning)),
    ]
    grades = [
        Option(f"{name} intelligence", name, grade.text, name == planning.intelligence)
        for name, grade in book[OperationRules].intelligence.items()
    ]
    buttons = [BRIEF.button("Post the briefing", at), NODES.button("Nodes", at)]
    controls: list[Json | list[Json]] = [GRADE.menu("Intelligence", grades, at)]
    if not operation.launched:
        removable = [Option(f"{force.count} × {force.npc}", force.id, force.zone) for force in planning.forces]
        controls.append(REMOVE.menu("Remove opposition…", removable, at))
        add = ADD.button("Add opposition", at, style=Style.PLAIN if planning.forces else Style.MAIN)
        buttons = [add, *buttons]
        if planning.grade.risk and not planning.surprise:
            buttons.append(SURPRISE.button("Roll surprise", at))
    launch = [LAUNCH.button("Launch", at, style=Style.DANGER)] if planning.forces else []
    controls += filter(None, [buttons, hooks.after_fight(at) if operation.launched else launch])
    footer = "" if operation.launched else "Post the briefing again after a change. /op end ends it without a fight."
    return Card(f"GM's desk: {operation.name}", _aim(plan), fields, footer, Colour.SECRET, controls)


def ready(operation: Operation, gms: list[int]) -> Card:
    body = f"The team is ready for {operation.name}, with {counted(operation.planning.points, 'Planning Point')}."
    return Card(body=body, colour=Colour.GOOD, controls=[DESK.button("GM's desk", operation.id)], ping=gms)


def spent(operation: Operation) -> Card:
    planning = operation.planning
    left = f"{counted(planning.points, 'Planning Point')} left"
    return Card("Planning Point spent", planning.spent[-1], footer=left, colour=Colour.GOOD)


def _aim(plan: Spread) -> Md:
    objective = plan.parts[OBJECTIVE]
    skill = f"Key skill: {objective.leads.check}" if objective.leads and objective.leads.check else None
    return join([join([bold(objective.name), objective.text or None], " · "), skill])


def _known(book: Rulebook, planning: Planning) -> Md:
    facts, forces = planning.facts, planning.known_forces
    lines: list[str | None] = []
    if "positions" in facts and forces:
        lines += [_force(force, facts) for force in forces]
    elif facts & {"positions", "estimate"}:
        total = sum(force.strength for force in forces)
        lines.append(
            f"Enemy strength: {book[OperationRules].estimate(total)}." if total else "No enemy is reported yet."
        )
    else:
        lines.append("Enemy strength unknown.")
    if "reactions" in facts:
        lines += dict.fromkeys(md("Expect: *{}*", force.tactics) for force in forces if force.tactics)
    if "ground" in facts and planning.ground:
        lines.append(f"Ways in and out: {planning.ground}")
    elif any(each.success and "ground" in each.rule.shows for each in planning.prepared):
        lines.append("Ways in and out: ask the GM.")
    return join(lines)


def _force(force: Force, facts: set[Fact]) -> Md:
    details = [force.zone, force.weapons if "weapons" in facts else "", "lying in wait" if force.concealed else ""]
    return join([md("**{} × {}**", force.count, force.npc), *filter(None, details)], " · ")


def _preparations(book: Rulebook) -> Md:
    return join(
        md("**{}** · {} *({} {}+)*", name, rule.text.removesuffix("."), " or ".join(rule.skills), rule.target)
        for name, rule in book[OperationRules].preparations.items()
    )


def _prepared(planning: Planning) -> list[Md]:
    return [
        join(
            [
                md("{} **{}**, {}", "✓" if each.success else "✗", each.name, each.action),
                Md(each.account),
            ]
        )
        for each in planning.prepared
    ]


def _points(planning: Planning) -> Md:
    bonus = f"Equipment prep gives {planning.first_round_dm:+d} in round 1." if planning.first_round_dm else None
    uses = "A success earns one. Each buys a reroll, a prepared asset or a sure rescue."
    return join([uses, bonus, *(f"Spent: {use}" for use in planning.spent)])


def _surprise(planning: Planning) -> str:
    if planning.surprise:
        return f"1D6 ({planning.surprise.die}): {_UPSETS[planning.surprise.upset]}."
    if not planning.grade.risk:
        return "No risk at this grade."
    return f"Rolled in secret at the launch. A {planning.grade.risk} in 6 chance that {_UPSETS[planning.grade.brings]}."
