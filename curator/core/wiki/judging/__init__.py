"""Suggesting where each claim belongs, and what it contradicts."""
