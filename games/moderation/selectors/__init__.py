"""What the admin reads. These check no rights, so their callers must."""
