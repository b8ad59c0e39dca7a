"""Reviewing what was written on a branch without asking, in the app or in CI."""
