"""The one error and the one warning that input can cause."""


class InputError(ValueError):
    """Input that is wrong, ambiguous or past a limit. The message names the cause.

    >>> from boggle.bananagrams import deal
    >>> deal(200)
    Traceback (most recent call last):
    boggle.errors.InputError: cannot deal 200 tiles: a hand from the bag has 1 to 144
    """


class InputWarning(UserWarning):
    """Input that was read, but with something skipped or assumed. To refuse such input:

    >>> import warnings
    >>> from boggle import load_words
    >>> with warnings.catch_warnings(action="error", category=InputWarning):
    ...     "cat" in load_words("common")
    True
    """
