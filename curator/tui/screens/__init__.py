"""One module for each tab, and the dialogs."""
