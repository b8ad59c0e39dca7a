"""Decoding, display, tokens and comparison of plain text."""
