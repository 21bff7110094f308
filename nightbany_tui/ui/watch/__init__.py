"""The players' screen, which `nightbany watch` opens."""
