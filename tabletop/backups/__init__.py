"""Backups of a whole server: its database, its pictures and its secret key, in one zip file."""
