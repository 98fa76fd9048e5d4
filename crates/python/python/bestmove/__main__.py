"""`python -m bestmove`: the command line."""

from ._program import script

script()
