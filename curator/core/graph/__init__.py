"""The knowledge graph: what the team knows by topic, and the code that backs it."""
