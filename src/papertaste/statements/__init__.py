"""What the reader says outright, and the one list of all wishes in force."""
