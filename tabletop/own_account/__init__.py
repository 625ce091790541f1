"""A user's own account: its tokens, and deleting it. It is here because deleting reaches into campaigns."""
