"""Character sheets as files that players write and carry."""
