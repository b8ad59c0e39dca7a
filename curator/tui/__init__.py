"""The terminal app."""

import os

# Textual paints on a timer, which rests while nothing changes. At its 60 Hz a key waits 17 ms.
os.environ.setdefault("TEXTUAL_FPS", "240")
