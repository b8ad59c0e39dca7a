"""Two documents that teach one lesson: finding them, and folding one into the other."""
