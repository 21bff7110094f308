"""The two games as pure functions of a dice source, and their exact odds."""
