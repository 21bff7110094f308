"""Widgets and drawing that know nothing of any one screen."""
