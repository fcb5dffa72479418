"""Vehicles, drones and military AIs in a fight."""
