"""The artifact as text: reading it, writing it, and changing one question in it."""
