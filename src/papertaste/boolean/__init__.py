"""The one Boolean tree: parsed from text, rendered for a service, matched against a paper."""
