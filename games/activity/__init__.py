"""How much the server is used, by week: plots for the admin, and metrics."""
