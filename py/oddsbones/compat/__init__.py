"""What games written for earlier releases use, and today's do not.

Each name is still imported from where its release had it, and loads on first use.
"""
