"""The compact panes beside the journal."""
