"""The Wiki tab."""
