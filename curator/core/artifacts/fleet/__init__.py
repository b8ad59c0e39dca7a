"""The fleet: what many repositories say, merged and ranked, and the questions that it raises."""
