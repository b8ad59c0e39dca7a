"""The text that a verdict writes: additions to a document, or a new one."""
