"""The work behind the commands for technicians and teachers."""
