"""What a campaign is made of: its things, its state and its events."""
