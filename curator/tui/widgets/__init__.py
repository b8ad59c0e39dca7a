"""Parts that the tabs share. They know nothing of any domain."""
