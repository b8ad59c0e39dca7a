"""Keeping an existing base small and true: faults, duplicates, and what has gone stale."""
