"""Military operations, and the three frameworks for a campaign of them."""
