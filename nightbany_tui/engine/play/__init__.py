"""What follows from a command: rolls, offers, harm, progress and time."""
