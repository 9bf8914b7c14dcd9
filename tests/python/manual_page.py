"""Reads a page of the manual. As a script, it runs the page's Python and checks the results."""

import ast
import contextlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Block:
    language: str
    text: str
    line: int  # of its first line of text, from 1


def blocks_of(page):
    text = page.read_text()
    return [
        Block(found[2], found[3], text.count("\n", 0, found.start(3)) + 1)
        for found in re.finditer(r"^ *(```+|~~~+)(.*?)\n(.*?)^ *\1$", text, re.M | re.S)
    ]


def in_place(blocks):
    """The blocks as one source, each at its line, so that messages give the page's numbers."""
    source = ""
    for block in blocks:
        source += "\n" * (block.line - 1 - source.count("\n")) + block.text
    return source


def squeezed(text):
    return " ".join(text.split())


def shown_result(node, lines):
    """The literal that starts a statement's comment, or the comment below it, in a list."""
    comment = lines[node.end_lineno - 1].encode()[node.end_col_offset :].decode().strip(" #")
    if not comment:
        below = re.match(r"(#.*\n)*", "\n".join(lines[node.end_lineno :]))[0]
        comment = below.replace("#", "").strip()
    while comment:
        with contextlib.suppress(SyntaxError, ValueError):
            return [ast.literal_eval(comment)]
        if "," not in comment:
            assert not re.match(r"""[-\d\[({'"]""", comment), f"'{comment}' is no literal"
        comment = comment.rpartition(",")[0]  # words may follow, as in "18, in one launch"
    return []


def plain(value):
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def run_block(block, source, path, names):
    lines = source.split("\n")
    for node in ast.parse(in_place([block])).body:
        for expected in shown_result(node, lines):
            where = f"line {node.lineno}"
            assert isinstance(node, ast.Expr), f"{where}: only an expression can show a result"
            value = plain(eval(compile(ast.Expression(node.value), path, "eval"), names))
            assert value == expected, f"{where} gives {value!r}, not {expected!r}"
            break
        else:
            exec(compile(ast.Module([node], []), path, "exec"), names)


def run_page(page):
    blocks = blocks_of(page)
    source = in_place(block for block in blocks if block.language == "python")
    path = Path(f"{page.name}.py").resolve()
    path.write_text(source)  # which @sg.compute reads
    names = {"__name__": "__main__"}
    for block, following in zip(blocks, [*blocks[1:], Block("", "", 0)], strict=True):
        if block.language != "python":
            continue
        error = squeezed(following.text) if re.match(r"\w+Error: ", following.text) else None
        try:
            run_block(block, source, str(path), names)
        except Exception as raised:
            if squeezed(f"{type(raised).__name__}: {raised}") != error:
                raise
        else:
            assert error is None, f"line {block.line} did not raise {error}"


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
