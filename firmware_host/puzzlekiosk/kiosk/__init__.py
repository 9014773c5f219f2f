"""The exhibit as a pure state machine: timed events in; effects, frames and lamps out."""
