"""One laptop at one table: its lobby, its links, its peers and its save, put together."""
