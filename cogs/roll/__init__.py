"""`/roll`, `/check` and `/odds`."""
