"""`/explosive`."""
