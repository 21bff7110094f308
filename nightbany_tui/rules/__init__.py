"""BANY and NightSky, and their exact odds. Nothing here keeps state or owns the dice."""
