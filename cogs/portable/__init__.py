"""The `/character` subcommands that move, dress and print a character."""
