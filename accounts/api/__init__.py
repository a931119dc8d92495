"""The routes for registering, logging in and keeping one's own account."""
