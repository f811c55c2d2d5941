"""Engine protocols and matches: the front ends behind `ttt-solve engine` and `ttt-solve match`."""
