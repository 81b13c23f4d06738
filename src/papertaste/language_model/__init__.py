"""The reader's optional language model: it reads their words, and judges papers against wishes.

`client` speaks the protocol, for the translator too. `session` bounds the time and turns failures
into a warning. `reading` and `judging` ask the questions and check the answers.
"""
