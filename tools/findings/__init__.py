"""docs/findings.md and its charts. Every figure in it comes from here.

An assertion guards each claim that the words make, so a change of result cannot leave them stale.
"""
