"""The HTTP API and the page behind `ttt-solve serve`."""
