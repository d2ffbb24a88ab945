"""The PDF reader. Its modules load pdfium, so they are imported only when a PDF is opened."""

from symspot.errors import Error


class PasswordNeeded(Error):
    """The file is locked, and the password is missing or wrong."""
