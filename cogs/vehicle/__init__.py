"""`/vehicle`."""
