"""How the players' view of a campaign is worked out. `audience.seen_by` is the way in."""
