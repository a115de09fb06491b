"""What people see: the table, the lobby, the tutorial, the reveal, the replay and the report."""
