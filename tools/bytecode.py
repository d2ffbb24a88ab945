"""Turns the sources in a zip file into bytecode. Runs under Pyodide, since bytecode belongs to one Python version."""

import importlib.util
import marshal
import warnings
import zipfile

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # the header's flags and source hash: see PEP 552
# These find damage in a file by assertions. All else is compiled as by `python -OO`, without them or docstrings.
KEEP_ASSERTIONS = ("ezdxf/", "pypdf/", "pypdfium2/", "symspot/")


def compile_zip(source: str, target: str) -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    with zipfile.ZipFile(source) as given, zipfile.ZipFile(target, "w") as made:
        for name in given.namelist():
            data = given.read(name)
            if name.endswith(".py"):
                code = compile(
                    data, name, "exec", dont_inherit=True, optimize=0 if name.startswith(KEEP_ASSERTIONS) else 2
                )
                name, data = name + "c", importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            made.writestr(name, data)
