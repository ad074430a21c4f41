"""Call state: a table for each partition of turns, and the changelog from which another worker recovers it."""
