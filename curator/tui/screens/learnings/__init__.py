"""The Learnings tab."""
