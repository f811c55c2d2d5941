"""Trains the network of the wide boards: `python -m tools.train_wide FOLDER`."""
