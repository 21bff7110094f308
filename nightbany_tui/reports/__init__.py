"""A campaign in words: the journal, search, statistics and exports."""
