"""Learning from the stored evidence: beliefs, evaluations, the preference workbook and progress."""
