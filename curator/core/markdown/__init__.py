"""Tolerant reading and lossless editing of Markdown with front matter."""
