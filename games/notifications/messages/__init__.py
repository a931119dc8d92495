"""The words of each notice, chosen when it is sent. None means that it is out of date."""
