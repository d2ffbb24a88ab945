"""The XML of an SVG file as a tree, in which SVG's own tags carry no prefix.

Namespaces are left unresolved, as an SVG that was copied out of a web page often declares none.
"""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from symspot.errors import Error
from symspot.readers import limits
from symspot.steps import Progress, Steps

NAMESPACE = "http://www.w3.org/2000/svg"
BYTES_A_STEP = 1_000_000
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")


def tree_steps(data: bytes) -> Steps[Element]:
    limits.ELEMENTS.check(data.count(b"<") - data.count(b"</"))
    tree = TreeBuilder()
    parser = _parser(tree)
    try:
        declared = _DECLARED.match(data)  # expat itself lacks encodings such as Shift JIS and GBK
        source = data.decode(declared[1].decode(), "replace").lstrip() if declared else data
        for first in range(0, len(source), BYTES_A_STEP):
            yield Progress("Opening the file", first / len(source))
            parser.Parse(source[first : first + BYTES_A_STEP], first + BYTES_A_STEP >= len(source))
    except (LookupError, ValueError) as error:
        raise Error(f"This SVG file declares an encoding that cannot be read: {error}.") from error
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause == expat.errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            raise limits.LimitError("This file's entities are past the limit of 100 times its own size.") from error
        if cause in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
            raise Error("This SVG file is cut short. Save or download it again.") from error
        raise Error(f"This SVG file is damaged at line {error.lineno}: {cause}.") from error
    return tree.close()


def _parser(tree: TreeBuilder) -> expat.XMLParserType:
    depth, own_prefixes = 0, set[str]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth == 1:
            if tag.rpartition(":")[2] != "svg":
                raise Error(f"This is not a drawing: it is XML whose root is <{tag[:40]}>, not <svg>.")
            own_prefixes.update(name.partition(":")[2] for name, value in attributes.items() if value == NAMESPACE)
        elif depth > limits.NESTING.most:  # in a browser, even freeing a very deep tree overflows the stack
            limits.NESTING.check(depth)
        if ":" in tag:
            prefix, _, local = tag.rpartition(":")
            if depth == 1 or attributes.get(f"xmlns:{prefix}") == NAMESPACE:
                own_prefixes.add(prefix)
            tag = local if prefix in own_prefixes else tag
        tree.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(tag)

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, tree.data
    parser.UseForeignDTD(True)  # an entity that only HTML knows is then passed over. No DTD is ever fetched.
    return parser
