"""The dice tray: previews, results, offers and notices."""
