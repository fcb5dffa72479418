"""The games: pure Python and TOML. No Discord, database, clock or global randomness."""
