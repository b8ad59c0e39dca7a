"""Proposals, verdicts, and the inbox that brings them together."""
