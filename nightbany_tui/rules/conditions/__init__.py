"""Conditions and hazards: what they are, what they do to a body, and how they are likely to end."""
