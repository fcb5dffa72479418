"""The kinds of record, one to a module."""
