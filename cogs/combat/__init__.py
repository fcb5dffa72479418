"""`/combat`: the tracker, and what every action in a fight goes through."""
