"""The living wiki: from a note to reviewed, cited pages."""
