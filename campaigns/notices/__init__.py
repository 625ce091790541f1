"""Telling people that it is their move: marks on the front page, Web Push and Discord."""
