"""The processes of `eights serve`: a supervisor, and the web servers and worker under it."""
