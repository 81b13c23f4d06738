"""Feedback from conversation: detecting it, logging it and turning it into evidence."""
