"""The research profile: its lines, and the notes that remarks add to it."""
