"""The version of the exported record. It rises when an older checker would misjudge a record."""

FORMAT_VERSION = 1
