"""What an agent may do: read, propose, and hear the answer. Nothing here gives a verdict."""
