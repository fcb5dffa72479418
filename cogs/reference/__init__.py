"""`/rules`, and asking why a roll had the modifiers that it had."""
