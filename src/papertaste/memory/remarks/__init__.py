"""Feedback from conversation: noticing it, and promoting it to the profile."""
