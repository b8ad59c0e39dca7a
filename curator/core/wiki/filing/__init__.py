"""Which page a claim belongs on, and what a new page is called."""
