"""`/stress`."""
