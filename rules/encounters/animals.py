"""A rolled animal as something to fight."""

DAMAGE = "Damage dice"
