"""The built-in sources. Every module here that defines `SOURCES` is registered automatically.

These modules are imported when the settings are read, so they import XML and feed parsers only
inside the functions that use them. See docs/new-source.md.
"""
