"""Knowledge catalogs: which documents a phase or stage of work should load, and why."""
