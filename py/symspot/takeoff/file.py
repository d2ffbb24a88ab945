"""The project file: a ZIP archive of the project's records and its drawings, byte for byte. It holds no password."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping

from symspot.errors import Error
from symspot.source import Source
from symspot.takeoff import records
from symspot.takeoff.project import Files, Project

SETTINGS = "drawings.json"  # for each drawing, the layers and pens that are switched off
MOST_UNPACKED = 2_000_000_000  # bytes: half of a browser's memory, and several times a large tender set


def pack(project: Project, files: Files) -> bytes:
    sources = {document.id: files[document.id] for document in project.documents}
    settings = json.dumps({id: hidden_of(source) for id, source in sources.items()})
    drawings = {f"drawings/{id}": source.data for id, source in sources.items()}
    return zipped({**records.records_of(project), SETTINGS: settings, **drawings})


def hidden_of(source: Source) -> dict[str, list[str]]:
    """The arguments of `Source.hide`."""
    return {"layers": sorted(source.hidden_layers), "pens": sorted(source.hidden_pens)}


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def unpack(data: bytes, name: str) -> tuple[Project, dict[str, Source]]:
    """No drawing is read until it is needed."""
    members = _members(data, name)
    project = records.project_of(members, name)
    try:
        files = {
            document.id: Source(document.name, members[f"drawings/{document.id}"]) for document in project.documents
        }
        for id, hidden in json.loads(members[SETTINGS]).items():
            files[id].hide(**hidden)
    except records.DAMAGE as error:
        raise records.damaged(name) from error
    return project, files


def _members(data: bytes, name: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise Error(f"{name} is past the limit of {MOST_UNPACKED // 10**6:,} MB for an unpacked project.")
            return {member: archive.read(member) for member in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise records.damaged(name) from error
