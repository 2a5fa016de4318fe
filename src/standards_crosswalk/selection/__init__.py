"""The paper's answer: the few targets that together explain each standard."""

# Part of every memo's key. Raise it with any change that can alter a pick or its figures.
METHOD_VERSION = 1

# Selection sees only this many of the most similar targets, so a large pool costs no more.
SHORTLIST = 50
