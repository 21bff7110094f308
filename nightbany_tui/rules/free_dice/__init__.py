"""Free dice: their grammar, throwing them, and their exact odds."""
