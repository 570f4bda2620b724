"""The scenarios of load.py. Each has a `run` that takes the binary and prints its figures."""
