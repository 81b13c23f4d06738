"""Maintenance of a workspace: backup, `doctor`, and setting up an agent."""
