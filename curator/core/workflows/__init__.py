"""What crosses domains."""
