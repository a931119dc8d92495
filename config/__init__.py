"""Settings, and the plumbing that the apps stand on: database, API and server."""
