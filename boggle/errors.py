"""The one error and the one warning that input can cause."""


class InputError(ValueError):
    """Input that is wrong, ambiguous or past a limit. The message names the cause."""


class InputWarning(UserWarning):
    """Input that was read, but with something skipped or assumed."""
