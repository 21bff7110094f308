"""The interface for scripts and pipes. Nothing here loads Textual."""
