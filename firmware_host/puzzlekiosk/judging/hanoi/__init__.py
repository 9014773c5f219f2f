"""The trial of a program for the Tower of Hanoi."""
