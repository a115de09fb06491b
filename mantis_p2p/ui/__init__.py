"""What people see: the table, the main menu, the tutorial, the reveal, the replay and the report."""
