"""What runs the views and the chores: the supervisor, the router and the worker's loop."""
