"""Reading and writing bibliography files. Each format has its own module."""
