"""Each puzzle's rules, notation, solvers and drawing. Pure: no clock, file, thread or device."""
