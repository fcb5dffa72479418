"""Void Drifters: the builder, dice pools, sheets and `/drifter`."""
