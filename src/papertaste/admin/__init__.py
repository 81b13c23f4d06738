"""Looking after a workspace: backup, the check-up, and setting up an agent."""
