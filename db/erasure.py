"""Deleting in small transactions, so that other tables' changes go in between."""

ROWS_AT_ONCE = 500


def deletion(table: str, condition: str) -> str:
    """A statement for `Store.drain`."""
    return f"DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE {condition} LIMIT {ROWS_AT_ONCE})"
