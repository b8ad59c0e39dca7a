"""Numbers that two git branches gave out, each to something else: `E-012`, `ADR-007`."""
