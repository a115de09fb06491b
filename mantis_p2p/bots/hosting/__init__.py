"""Running a bot at a live table, on a thread or in a process of its own."""
