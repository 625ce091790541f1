"""Handouts, the shared journal and private notes."""
