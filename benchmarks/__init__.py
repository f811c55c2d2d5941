"""Timings and side-by-side comparisons. Each stops on a wrong answer."""
