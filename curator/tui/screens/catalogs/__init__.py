"""The Catalogs tab."""
