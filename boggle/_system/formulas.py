"""Text stays text in CSV: a spreadsheet runs a cell that starts like a formula."""

# A leading apostrophe is guarded too, so that reading can always take one off.
_GUARDED = ("=", "+", "-", "@", "\t", "\r", "'")


def guard(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_GUARDED) else value
