"""Prepared scenes, grouped into adventures. Players know nothing of one until it is played."""
