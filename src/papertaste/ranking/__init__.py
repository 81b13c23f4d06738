"""Scoring a cycle's papers twice, on the topics and then with learned taste, and saying why."""
