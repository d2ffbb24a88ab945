"""Opens a PDF file. Each page is a sheet, in points from its top left corner as displayed."""

import io
import re
from contextlib import closing

import pypdfium2
from pypdfium2 import raw as pdfium

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.readers import limits
from symspot.readers.builder import Builder
from symspot.readers.pdf import PasswordNeeded
from symspot.readers.pdf.page import READING, Features, page_steps
from symspot.readers.pdf.streams import check_unpacked_sizes
from symspot.steps import Progress, Steps

NOT_ENCRYPTED = -1  # as the revision of a file's security handler
DAMAGED = "This PDF is damaged or cut short. Save or download it again."


def open_pdf(data: bytes, name: str, password: str | None) -> Drawing:
    check_unpacked_sizes(data)
    with closing(_document(data, password)) as document:
        limits.PAGES.check(len(document))
        labels = [document.get_page_label(number) or str(number + 1) for number in range(len(document))]
        if pdfium.FPDF_GetSecurityHandlerRevision(document) != NOT_ENCRYPTED:
            data = _decrypted(document)
            check_unpacked_sizes(data)
    features = Features(re.search(rb"/OC(\s+\d|\s*<<)", data) is not None, b"/TilingType" in data)

    forms = None
    if re.search(rb"/Subtype\s*/Form", data):
        from symspot.readers.pdf.forms import Forms  # in the page, importing pypdf fetches it

        forms = Forms(data)

    def read_sheet(number: int) -> Steps[Sheet]:
        yield Progress(READING, 0)
        if forms:
            forms.check(number)
        # A document keeps all that its pages have loaded, so each sheet gets one of its own.
        with closing(_document(data)) as document:
            builder = Builder()
            try:
                return (yield from page_steps(builder, document, number, features))
            except pypdfium2.PdfiumError:
                builder.skip("damaged pages")
                return builder.finish()

    return Drawing(name, labels, read_sheet)


def _document(data: bytes, password: str | None = None) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data, password=password)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            cause = "That password does not open this PDF." if password else "This PDF needs a password."
            raise PasswordNeeded(cause) from error
        if error.err_code == pdfium.FPDF_ERR_SECURITY:
            raise Error("This PDF is locked by a certificate or a rights system. Save an unlocked copy.") from error
        raise Error(DAMAGED) from error


def _decrypted(document: pypdfium2.PdfDocument) -> bytes:
    """A copy in memory, so that the limits can be checked: pypdf alone has no AES."""
    plain = io.BytesIO()
    try:
        document.save(plain, flags=pdfium.FPDF_REMOVE_SECURITY)
    except pypdfium2.PdfiumError as error:
        raise Error(DAMAGED) from error
    return plain.getvalue()
