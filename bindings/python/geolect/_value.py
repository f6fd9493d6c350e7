"""What the immutable classes around the library's values have in common."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _native
from ._input import FilePath

if TYPE_CHECKING:
    from typing_extensions import Self

Native = TypeVar("Native")
NativeModel = TypeVar("NativeModel", _native.Locator, _native.Translator)


class Value(Generic[Native]):
    """It pickles as the call that made it, which gives the same value again."""

    _native: Native
    _made_by: tuple[Callable[..., Any], tuple[Any, ...]] | None

    def __init__(self) -> None:
        raise TypeError(f"{type(self).__name__} is not made directly; see its documentation")

    @classmethod
    def _of(cls, native: Native, call: Callable[..., Any] | None = None, *arguments: Any) -> Self:
        value = cls.__new__(cls)
        value._native, value._made_by = native, None if call is None else (call, arguments)
        return value

    def __reduce__(self) -> Any:
        return self._made_by


class Model(Value[NativeModel]):
    """A value that has a file, which is the same for the command, Rust and C."""

    _kind: type[NativeModel]
    # The facts of ``info`` that ``repr`` shows, where the model has them.
    _shown: tuple[str, ...]

    @classmethod
    def world(cls) -> Self:
        """The built-in model, which knows the atlas's countries, states and towns."""
        return cls._of(cls._kind.world(), cls.world)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Reads a model file into memory."""
        return cls._of(cls._kind.load(path))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray) -> Self:
        """Opens the bytes of a model file."""
        return cls._of(cls._kind.from_bytes(data))

    def save(self, path: FilePath) -> None:
        """Writes the file in one step: a failure leaves a file that was there as it was."""
        self._native.save(path)

    def to_bytes(self) -> bytes:
        """The bytes of the model's file."""
        return self._native.to_bytes()

    def info(self) -> dict[str, Any]:
        """What the model was made from, and what it holds, as ``geolect inspect`` gives it."""
        return dict(json.loads(self._native.info()))

    def __repr__(self) -> str:
        name, info = type(self).__name__, self.info()
        if self._made_by == (self.world, ()):
            name += ".world()"
        if "bounds" in info:
            info["bounds"] = tuple(round(edge, 2) for edge in info["bounds"])
        return f"<{name} {', '.join(f'{key}={info[key]!r}' for key in self._shown if info[key])}>"

    def __reduce__(self) -> Any:
        return self._made_by or (self.from_bytes, (self.to_bytes(),))
