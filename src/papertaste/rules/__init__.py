"""The reader's screening rules: reading them, matching papers, and replaying them on past marks."""
