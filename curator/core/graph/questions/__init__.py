"""What the graph asks a person: doubtful judgments, and pages that ought to exist."""
