"""Fights: who is where, whose turn it is, and what each action does. See docs/combat-design.md."""
