"""Character sheets: showing, choosing, editing and deleting them."""
