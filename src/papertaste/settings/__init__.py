"""Reads and edits papertaste.toml, and the file of secrets for scheduled runs."""
