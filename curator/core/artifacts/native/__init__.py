"""The files that teams keep anyway: rule files for agents, and decision records."""
