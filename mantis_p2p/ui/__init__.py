"""What people see: the main menu, the table, the tutorial, the replay and the report."""
