"""Reading a typed line as a command."""
