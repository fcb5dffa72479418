"""`/sector`: star maps."""
