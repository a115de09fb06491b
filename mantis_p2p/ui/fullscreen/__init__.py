"""The full-screen frontend, on prompt_toolkit."""
