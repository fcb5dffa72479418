"""Grenades, rockets, mines and charges."""
