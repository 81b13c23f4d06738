"""Feedback on recurring tasks: when to ask the user, and the lessons kept from the answers."""
