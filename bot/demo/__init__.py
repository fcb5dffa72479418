"""`jumpdeck demo`: the real bot behind simcord's browser page."""
