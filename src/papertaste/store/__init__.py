"""The SQLite database, and the tables that several features share."""
