"""Runs one request from the page, a step at a time, so that the worker can report progress and cancel it."""

import importlib
import traceback
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import numpy as np

from symspot.browser import wire
from symspot.browser.session import Session
from symspot.errors import Error
from symspot.steps import PixelRequest, Steps

F = TypeVar("F", bound=Callable[..., Any])

_offered: dict[str, Callable[..., Any]] = {}


def call(function: F) -> F:
    """Offer a function to the page as "module.function". It takes the session first, and may be stepped."""
    _offered[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


class Call:
    """Each step gives a kind and a message: "progress" and "pixels" are pauses, "done" and "failed" the end."""

    def __init__(self, session: Session, name: str, arguments: bytes) -> None:
        self._steps = _run(session, name, arguments)

    def step(self, grey: bytes | None = None, width: int = 1) -> tuple[str, bytes]:
        """Go on to the next pause. `grey` holds the rows of the image that the last step asked for."""
        try:
            step = self._steps.send(np.frombuffer(grey, np.uint8).reshape(-1, width) if grey else None)
            if isinstance(step, PixelRequest):
                return "pixels", step.data
            return "progress", wire.pack({"label": step.label, "done": step.done, "found": step.found})
        except StopIteration as end:
            return "done", end.value
        except Error as error:
            return _failure(type(error).__name__, str(error))
        except MemoryError:
            return _failure("Error", "The browser has run out of memory. Close a drawing, or use the symspot command.")
        except Exception as error:  # a fault of ours must not take the engine, and the user's work, with it
            traceback.print_exc()
            return _failure("Fault", f"Something went wrong inside symspot ({type(error).__name__}: {error}).")

    def cancel(self) -> None:
        self._steps.close()


def _run(session: Session, name: str, arguments: bytes) -> Steps[bytes]:
    importlib.import_module(f"{__package__}.{name.partition('.')[0]}")  # on first use, to keep the start short
    result = _offered[name](session, **wire.unpack(arguments))
    return wire.pack((yield from result) if isinstance(result, Generator) else result)


def _failure(name: str, message: str) -> tuple[str, bytes]:
    return "failed", wire.pack({"name": name, "message": message})
