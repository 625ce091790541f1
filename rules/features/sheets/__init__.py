"""Sheets at a table: adding, editing, showing and removing them."""
