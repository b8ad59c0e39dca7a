"""English, as far as judging a claim needs it: words, their roles and kin, and values."""
