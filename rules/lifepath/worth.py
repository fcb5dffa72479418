"""What an effect is worth to a character, in skill levels, for Auto to choose by."""

from rules.lifepath.effects import Effect
from rules.lifepath.path import Path


def worth(path: Path, effect: Effect) -> float:
    values = path.rules.auto.worth
    credits = effect.credits - effect.debt * path.rules.muster.debt_level
    benefits = effect.benefits + effect.ship_shares + effect.tas + bool(effect.gear)
    total = (
        bool(effect.skill)
        + values.new_skill * (effect.new_skill + len(effect.at_least))
        + values.score * sum(effect.scores.values())
        + values.ally * bool(effect.ally)
        + values.contact * bool(effect.contact)
        + values.enemy * bool(effect.enemy)
        + values.decoration * bool(effect.decoration)
        + values.benefit * (benefits - effect.forfeits_benefits * path.life.benefits)
        + values.advancement * effect.advancement
        + values.reenlistment * effect.reenlists
        + values.injury * (bool(effect.harm) + (effect.roll not in (None, "life event")))
        + credits / values.credits_to_a_level
    )
    if trial := effect.check:
        chance = float(path.trial(trial).chance)
        total += chance * worth(path, trial.success) + (1 - chance) * worth(path, trial.failure)
    return total + max((worth(path, option) for option in effect.choice.values()), default=0)
