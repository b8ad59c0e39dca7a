"""A note on its way into the wiki: its questions, its checkpoints and its summary."""
