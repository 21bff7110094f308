"""State, events and the commands that turn a typed line into them."""
