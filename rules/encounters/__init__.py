"""Encounters, missions, factions and seeds: tables rolled together into one result, part by part."""
