"""Builds the kernel: for setup.py, and as a C library, an npm package, a static page and wheels."""
