"""What a party shows."""
