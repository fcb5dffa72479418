"""Making a character: the 334 Cepheus lifepath in one message, and the way in to Void Drifters creation."""
