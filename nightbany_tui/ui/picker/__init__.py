"""The campaign picker."""
