"""`eights play`. It knows the server only through the public API."""
