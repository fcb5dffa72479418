"""The database as another program would see it."""

import sqlite3
from contextlib import closing


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def dump(path):
    """Every row, as text to search or compare."""
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join(sorted(connection.iterdump()))
