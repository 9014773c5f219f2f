"""One module for each thing that the matrix can be doing. The machine leads from one to the next."""
