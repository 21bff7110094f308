"""The one way to say no to a player."""


class Refusal(Exception):
    """Something asked for can't be done. The message gives the reason, and nothing has changed."""
