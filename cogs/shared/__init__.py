"""What every feature uses: access, replies, secrets, controls and name look-up."""
