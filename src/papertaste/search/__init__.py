"""The query pack: the next search, learned from the clusters and explained."""
