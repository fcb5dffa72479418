"""`/drone`."""
