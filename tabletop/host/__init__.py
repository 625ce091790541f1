"""The host's page: letting friends in, accounts, disk use and backups, with no terminal."""
