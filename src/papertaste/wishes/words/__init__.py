"""The general vocabulary of the reader: none of it belongs to one research field."""
