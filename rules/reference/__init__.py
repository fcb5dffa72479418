"""What the reference says: articles whose figures are read from a rulebook."""
