"""The database: plain SQL, row locks, threads that borrow connections, and Postgres itself."""
