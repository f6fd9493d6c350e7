"""The exceptions. Their messages are the library's. A failed read or write is an OSError."""


class GeolectError(Exception):
    """The base of geolect's own exceptions."""


class ArgumentError(GeolectError, ValueError):
    """An argument has a value that cannot be used."""


class InputError(GeolectError, ValueError):
    """A table, a file or a text is ambiguous, or is not as needed."""


class TooLittleDataError(InputError):
    """There is not enough usable input to learn from."""


class NoAuthorsError(InputError):
    """Nearly all the posts lack an author, and ``anonymous`` is not set."""


class LimitError(GeolectError, ValueError):
    """The input is past one of the documented limits."""


class ModelError(GeolectError, ValueError):
    """The bytes are not a usable model of the kind asked for."""


class UnusedRowsWarning(UserWarning):
    """Some rows of an input were not used. The message counts them by reason."""
