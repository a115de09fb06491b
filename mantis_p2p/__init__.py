"""Mantis Falls without a host."""
