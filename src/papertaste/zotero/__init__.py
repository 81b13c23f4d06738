"""The reader's Zotero library: importing collections, sending kept papers, and similar items."""
