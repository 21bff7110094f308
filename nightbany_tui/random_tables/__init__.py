"""Random tables: the model, a reader for each file format, and the built-in lists."""
