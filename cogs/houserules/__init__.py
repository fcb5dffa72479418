"""`/houserules`: a campaign's packs of house rules."""
