"""There is one reader for each kind of file. Each gives drafts, which `build` makes into tables."""
