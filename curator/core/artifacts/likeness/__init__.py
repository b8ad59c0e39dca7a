"""Entries that agree or collide though their keys differ. Nothing here joins anything."""
