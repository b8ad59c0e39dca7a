"""A package for each tab, with the tab itself in `tab.py`, and the dialogs that they share."""
