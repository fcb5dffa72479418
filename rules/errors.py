"""The one error that users see."""


class Refusal(Exception):
    """Something that cannot be done. The message is plain text: the cause, then what would work."""
