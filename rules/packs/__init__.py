"""House-rules packs: reading one, working out what it changes, and proving that the result can be played."""
