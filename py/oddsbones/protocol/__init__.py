"""Every message and stored record, typed once.

The build writes the page's TypeScript types from these, and `checking` validates stored and
imported data against them. A name here is global in the page, so no two modules may share one. The
suffix `Data` tells a type from a class of the rules, and the page's types drop it.
"""
