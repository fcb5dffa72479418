"""Void Drifters."""
