"""Discord: a package for each feature, and `shared` for what they have in common."""
