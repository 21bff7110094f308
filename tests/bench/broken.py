"""The benchmark's exception, apart from the terminal so that Windows can import it."""


class Broken(Exception):
    """The benchmark didn't see what it meant to time, so it has no figure to give."""
