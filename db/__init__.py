"""SQLite, and the only SQL: migrations, records, the journal and undo."""
