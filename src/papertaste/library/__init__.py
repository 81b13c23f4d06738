"""The library of papers: import, export, and merged records."""
