"""The admin's login, second factor and password form."""
