"""A campaign's memory: its log, recap and transcript, and its export and import."""
