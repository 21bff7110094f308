"""The save file, the campaign folder and the settings."""
