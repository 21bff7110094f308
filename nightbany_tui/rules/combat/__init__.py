"""NightSky's fights: weapons, attacks, the order of turns, and how a fight is likely to go."""
