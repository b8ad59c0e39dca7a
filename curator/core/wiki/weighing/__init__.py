"""Signs, and the fitted weights that turn them into chances."""
