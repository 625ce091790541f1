"""Uploaded pictures: reading, keeping, masking and serving them."""
