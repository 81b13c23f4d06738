"""Turning a reader's words into typed wishes, in Chinese and English.

    words -> read -> ground -> check -> wish

`reading` and `comments` read, `grounding` ties the words to the library's, `aboutness` measures
which papers a wish concerns, and `effects` checks it against what the reader keeps.
"""
