"""The combat psionics of 334 Cepheus."""
