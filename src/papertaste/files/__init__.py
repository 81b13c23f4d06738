"""Reading and writing files: atomic writes, workbooks, and where a workspace keeps each file."""
