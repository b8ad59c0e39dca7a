"""The workspace on disk: reading through a Tree, writing through a journal, and caches."""
