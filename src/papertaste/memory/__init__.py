"""What an agent remembers about the user: feedback, research ideas and the profile."""
