"""Dice: reading what people type, rolling it, and its exact odds."""
