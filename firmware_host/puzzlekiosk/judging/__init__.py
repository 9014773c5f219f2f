"""The one verdict on someone's moves, and the trial of their program."""
