"""How much of a draft is already known: retrieval, five dimensions, and the bands."""
