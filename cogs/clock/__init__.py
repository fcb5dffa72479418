"""`/clock`: game time, and all that runs on it."""
