"""Commands that make the files in solver/data."""
