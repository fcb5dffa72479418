"""`/campaign`."""
