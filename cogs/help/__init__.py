"""`/help`, `/about` and the welcome."""
