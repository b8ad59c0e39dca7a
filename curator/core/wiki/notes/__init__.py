"""A note: where it comes from, and the claims that it makes."""
