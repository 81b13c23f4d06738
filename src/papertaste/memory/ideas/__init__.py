"""Research ideas: their scores and statuses, and the search for similar ideas."""
