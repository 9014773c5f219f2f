"""The guided set-up: finds the panel map and the colour order by lighting LEDs and asking where they are."""
