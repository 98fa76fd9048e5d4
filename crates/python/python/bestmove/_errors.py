"""The package's own exceptions. Other bad input is a plain ValueError."""


class Error(Exception):
    """The question was sound, but something that it needs is lacking, such as a database."""

    __module__ = "bestmove"


class GameError(Error, TypeError, ValueError):
    """A method of a game returned something of the wrong type or value."""

    __module__ = "bestmove"


class ProofError(Error, ValueError):
    """A proof does not hold, or its file is damaged."""

    __module__ = "bestmove"
