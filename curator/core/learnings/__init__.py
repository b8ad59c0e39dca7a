"""Learnings in `docs/solutions/`, and the gate that a draft passes to become one."""
