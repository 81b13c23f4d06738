"""What an agent remembers for the reader: remarks, research ideas and the profile."""
