"""`/medic`: casualty care, from the field to the hospital."""
