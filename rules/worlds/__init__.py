"""Worlds and star maps."""
