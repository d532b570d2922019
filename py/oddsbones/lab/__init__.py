"""Questions about odds, for any check or line of notation."""
