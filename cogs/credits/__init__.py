"""`/credits`."""
