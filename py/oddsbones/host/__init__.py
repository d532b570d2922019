"""Serves and exports the built site. None of this ships to the browser."""
