"""Rolls that wait for an answer: answering them, and showing whom the table waits for."""
