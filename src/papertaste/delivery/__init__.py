"""Running unattended: the schedule, the digest, mail and translated titles."""
