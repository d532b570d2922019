"""Every message and stored record, typed once.

The build writes the page's TypeScript types from these, and `checking` holds stored and imported
data to them. A name here is global in the page, so no two modules may share one.
"""
