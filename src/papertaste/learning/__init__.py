"""Learn from the stored evidence: preferences, evaluations, their workbook, and progress."""
