"""The one exception that symspot raises on purpose."""


class Error(Exception):
    """A refusal. The message names the cause, in words meant for the user."""
