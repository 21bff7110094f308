"""Journals written elsewhere, in Lonelog or plain Markdown, read into a campaign."""

JOURNAL_SUFFIXES = (".md", ".markdown")
