"""Steps, stacks and trees for the lesson page, made from the solvers' streams. Pure."""
