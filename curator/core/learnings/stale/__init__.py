"""Documents whose paths, links or filing no longer hold."""
