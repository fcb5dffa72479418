"""334 Cepheus and its Asymmetric supplement."""
