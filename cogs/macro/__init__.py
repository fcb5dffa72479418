"""`/macro`: saved rolls."""
