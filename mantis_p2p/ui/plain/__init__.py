"""Plain mode: printed lines and numbered menus, for screen readers and pipes."""
