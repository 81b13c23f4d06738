"""The screening standards: the Markdown and Word files of rules, and suggested rules."""
