"""A campaign as stored records: written, read back, imported and migrated."""
