"""From typed text to a checked `Line`."""
