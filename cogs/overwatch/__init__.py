"""`/overwatch`."""
