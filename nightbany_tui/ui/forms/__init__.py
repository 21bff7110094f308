"""Forms. Each writes a line, which is then played like any other."""
