"""Our side of the engine protocols: the front end behind `ttt-solve engine`."""
