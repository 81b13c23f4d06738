"""Sources of papers: what a source is, the registry, the HTTP client and the reply parsers."""
