"""`/gm`: secret rolls, notes, asking for checks, and Reveal."""
