"""`/advance`: training and end-of-adventure rolls in 334 Cepheus, and XP in Void Drifters."""
