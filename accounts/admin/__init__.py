"""The admin's frame: its login, second factor and password form."""
