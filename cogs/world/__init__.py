"""`/world`."""
