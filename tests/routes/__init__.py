"""The lines of the walk over every route, a module for each area.

A module may have API, PAGES and ADMIN, which map "METHOD path" to statuses, or to (statuses, body).
A method that is left out must be refused. `prepare(people, blanks)` gives values for more blanks.
The name of a blank that holds a UUID ends in `_id`.
"""
