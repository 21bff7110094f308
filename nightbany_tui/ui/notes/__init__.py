"""The parts of the reader of the referee's notes."""
