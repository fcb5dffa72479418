"""`/encounter`, and the one way that any rolled result is shown, changed, saved and revealed."""
