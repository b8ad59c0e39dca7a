"""The commands: each parses its arguments, calls the engine and prints."""

import gc

# Before anything is imported: starting makes many objects, and next to no garbage.
gc.set_threshold(50_000)
