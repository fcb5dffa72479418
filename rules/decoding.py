"""A file's bytes as text, for every reader."""

from bs4.dammit import UnicodeDammit


def decoded(data: bytes) -> str:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
