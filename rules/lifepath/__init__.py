"""334 Cepheus character creation: a life, grown term by term."""
