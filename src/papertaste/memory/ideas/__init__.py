"""Research ideas: their scores, statuses and likenesses."""
