"""The referee's notes: the Markdown in the tables folder, which is read and never changed."""
