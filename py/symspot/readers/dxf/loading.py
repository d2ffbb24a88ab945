"""Loads a DXF file into an ezdxf document, in steps that can be cancelled.

ezdxf loads a whole file in one call. So it is given the file without the entities of its layouts and blocks, which
are nearly all of a large one, and those are added afterwards.
"""

import io
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from ezdxf import recover
from ezdxf.document import Drawing
from ezdxf.entities import entity_linker, factory
from ezdxf.lldxf.const import DXF12, SUBCLASS_MARKER
from ezdxf.lldxf.extendedtags import ExtendedTags
from ezdxf.lldxf.tagger import binary_tags_loader, tag_compiler
from ezdxf.lldxf.tags import Tags, group_tags
from ezdxf.lldxf.types import DXFTag

from symspot.readers import limits
from symspot.readers.dxf.figures import Entity
from symspot.steps import Progress, Steps

ENTITIES_A_STEP = 500  # about 50 ms in a browser
_STRUCTURE = {"SECTION", "ENDSEC", "BLOCK", "ENDBLK", "EOF"}
_NAME = 2  # the group code of a section's or a block's name
_IN_LAYOUT = ""  # in place of a block's name, for the ENTITIES section

logging.getLogger("ezdxf").addHandler(logging.NullHandler())  # it would print every repair that it makes


def document_steps(data: bytes) -> Steps[Drawing]:
    frame, contents = yield from _split_steps(data)
    document, is_r12 = _empty_document(frame)
    total, done = sum(map(len, contents.values())), 0
    for name, records in contents.items():
        if name != _IN_LAYOUT and name not in document.blocks:
            continue
        linked = entity_linker()
        for record in _cleaned(records, is_r12):
            if (done := done + 1) % ENTITIES_A_STEP == 0:
                yield Progress("Loading entities", done / total)
            entity = _entity(record, document)
            if not linked(entity):  # else a vertex or an attribute, which the entity before it has taken
                _holder(entity, name, document).add_entity(entity)
        records.clear()
    return document


def _split_steps(data: bytes) -> Steps[tuple[list[Tags], dict[str, list[Tags]]]]:
    """The file's records: those of its frame, and those of its entities by the name of their block."""
    binary = data.startswith(b"AutoCAD Binary DXF")
    if not binary:  # some programs pad their lines, which ezdxf would take for part of a name
        data = b"\n".join(map(bytes.rstrip, data.splitlines()))
    stream = io.BytesIO(data)
    tags = tag_compiler(binary_tags_loader(data)) if binary else recover.safe_tag_loader(stream)
    frame: list[Tags] = []
    contents: dict[str, list[Tags]] = defaultdict(list)
    holder = frame
    for count, record in enumerate(group_tags(tags)):
        if count % ENTITIES_A_STEP == 0:
            limits.ELEMENTS.check(count)
            yield Progress("Opening the file", None if binary else stream.tell() / len(data))
        if (kind := record.dxftype()) not in _STRUCTURE:
            holder.append(record)
            continue
        frame.append(record)
        name = record.get_first_value(_NAME, "")
        if kind == "BLOCK" and name:
            holder = contents[name]
        else:
            holder = contents[_IN_LAYOUT] if (kind, name) == ("SECTION", "ENTITIES") else frame
    return frame, contents


def _empty_document(frame: list[Tags]) -> tuple[Drawing, bool]:
    """With the repairs that `ezdxf.recover` makes to a file's structure, and whether the file is of release 12."""
    repair = recover.Recover()
    repair.load_section_dict(repair.rebuild_sections(chain.from_iterable(frame)))
    repair.recover_rootdict()  # type: ignore[no-untyped-call]
    is_r12 = repair.dxfversion <= DXF12
    tags: list[DXFTag] = []
    section: Entity
    for name, section in repair.section_dict.items():
        records = repair.rebuild_tables(section) if name == "TABLES" else section
        tags += [*chain.from_iterable(_cleaned(records, is_r12)), DXFTag(0, "ENDSEC")]
    return Drawing.from_tags([*tags, DXFTag(0, "EOF")]), is_r12


def _cleaned(records: Iterable[Tags], is_r12: bool) -> Iterator[Tags]:
    """Some programs write subclass markers into release 12, where they mislead ezdxf."""
    for record in records:
        if is_r12:
            record.remove_tags([SUBCLASS_MARKER])
        yield record


def _entity(record: Tags, document: Drawing) -> Entity:
    entity = factory.load(ExtendedTags(record), document)
    if entity.dxf.handle not in document.entitydb:  # a handle that is used twice stays with the first
        document.entitydb.add(entity)
    entity.post_load_hook(document)
    return entity


def _holder(entity: Entity, block: str, document: Drawing) -> Entity:
    """The block record that an entity belongs to. In a layout, its owner counts for more than its flag."""
    if block != _IN_LAYOUT:
        return document.blocks[block].block_record
    owner = document.entitydb.get(entity.dxf.owner)
    if getattr(owner, "is_any_layout", False):
        return owner
    return document.block_records.get("*Paper_Space" if vars(entity.dxf).get("paperspace") else "*Model_Space")
