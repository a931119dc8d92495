"""Games rebuilt from their logs, and exported games checked with no server."""
