"""The research profile: the user's own lines, and the notes added from feedback."""
