"""From files to facts: what to read, and what each kind of file holds."""
