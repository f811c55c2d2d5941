"""Trains the evaluation network of ultimate: `python -m tools.train`."""
