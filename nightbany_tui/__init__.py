"""A whole tabletop session of BANY or NightSky in one terminal window."""

__version__ = "0.1.0"
