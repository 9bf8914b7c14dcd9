"""The tour in a real Jupyter kernel, and what IPython shows."""

import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import seengpu as sg

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"

# On Windows, ZeroMQ says that it starts a thread.
pytestmark = [pytest.mark.once, pytest.mark.filterwarnings("ignore:Proactor event loop")]


def executed(notebook, **options):
    NotebookClient(notebook, timeout=300, kernel_name="python3", **options).execute()
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def text_of(outputs):
    parts = (out.get("text") or "\n".join(out.get("traceback", [])) for out in outputs)
    return re.sub(r"\x1b\[\d+m", "", "".join(parts))


def test_the_tour(pytestconfig):
    cells = executed(nbformat.read(TOUR, 4))
    shown = [kind for outputs in cells for out in outputs for kind in out.get("data", ())]
    assert (shown.count("text/html"), shown.count("image/png")) == (5, 1)
    texts = [text_of(outputs) for outputs in cells]
    assert "6 takes 8 steps\n27 takes 111 steps\n97 takes 118 steps\n" in texts
    (places,) = (text for text in texts if text.startswith("the same on"))
    lacks_bytes = pytestconfig.getoption("--small-device")
    assert places.endswith("the same on vulkan\n") != lacks_bytes
    (error,) = (text for text in texts if "Error" in text)
    first, line, caret = error.splitlines()
    assert re.match(r"CompileError: <cell>:4:7: .*local_invocation_id", first)
    assert line[caret.index("^") :] == "threadIdx.x] *= 2"
    assert not [out for outputs in cells for out in outputs if out.get("name") == "stderr"]


KERNEL = """
const K = 1
struct Pair { a: Int, b: Int }
@compute fun add(x: Buffer<Int>) { x[global_invocation_id.x] += K }"""

RERUN = """
import ctypes, gc
def heap():
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(open("/proc/self/statm").read().split()[1]) * 4096
def rerun(times):
    for k in range(times):
        get_ipython().run_cell_magic("seen", f"K={k}", "//" + "." * 50_000 + KERNEL)
        add(x := sg.zeros(50_000, "int32"))
        get_ipython().display_formatter.format(x)
    del x
    return heap(), sg.memory()
sg.configure(backend="cpu", cpu_tier="interpreter")
(before, held), (after, still_held) = rerun(50), rerun(400)
print(after - before < 4 << 20, held == still_held)
"""


def test_seen_cells():
    cells = {
        "%load_ext seengpu\nimport seengpu as sg\nx = sg.zeros(1, 'int32')": "",
        f"%%seen{KERNEL}": "",
        "add(x); print(x[0], Pair.itemsize)": "1 8\n",
        f"%%seen lib math=fast K=20{KERNEL}": "",
        "lib.add(x); add(x); print(x[0])": "22\n",
        f"%%seen J=2{KERNEL}": "UsageError: the source has no constant 'J'; it has K\n",
        f"%%seen K=x{KERNEL}": "UsageError: the value of K must be a literal, not 'x'; write ",
        f"%%seen a b{KERNEL}": "UsageError: 'b' is not expected; write %%seen [module] ",
        "%%seen\n@compute fun add() { oops }": "CompileError: <cell>:2:22: ",
        "add(x); print(x[0])": "23\n",
    }
    found = executed(new_notebook(cells=list(map(new_code_cell, cells))), allow_errors=True)
    for outputs, start in zip(found, cells.values(), strict=True):
        assert text_of(outputs).startswith(start) if start else not outputs


@pytest.mark.posix
def test_running_a_cell_again_and_again_leaks_nothing():
    cells = ["%load_ext seengpu\nimport seengpu as sg", f"KERNEL = {KERNEL!r}{RERUN}"]
    found = executed(new_notebook(cells=list(map(new_code_cell, cells))))
    assert text_of(found[1]) == "True True\n"


def table_of(value):
    root = ElementTree.fromstring(value._repr_html_())
    rows = [[cell.text or "" for cell in row] for row in root.iter("tr")]
    return root.find("small").text, [row for row in rows if row]


def test_an_array_shows_its_corners():
    caption, rows = table_of(sg.arange(2000 * 11).reshape(2000, 11))
    assert caption == "2,000 \N{MULTIPLICATION SIGN} 11 int64"
    assert rows[0] == ["", "0", "1", "2", "3", "…", "7", "8", "9", "10"]
    assert [row[0] for row in rows[1:]] == ["0", "1", "2", "3", "…", "1996", "1997", "1998", "1999"]
    assert rows[-1][1:] == ["21989", "21990", "21991", "21992", "…", *map(str, range(21996, 22000))]
    assert table_of(sg.upload([1 / 3, np.nan])) == (
        "2 float64",
        [["", "0", "1"], ["", "0.333333", "nan"]],
    )
    for other in (sg.zeros(0), sg.zeros(()), sg.zeros((2, 2, 2))):
        assert other._repr_html_() is None


def test_structs_show_a_field_a_column():
    pairs = sg.upload([{"a": 1, "b": 2}], sg.compile(KERNEL).Pair)
    assert table_of(pairs) == ("1 Pair", [["", "a", "b"], ["0", "1", "2"]])


def test_facts_and_rows_are_plain_data_that_show_as_tables():
    with sg.profile() as profile:
        sg.ones(1234).sum()
    head, row = table_of(profile)[1]
    assert (head[:4], row[0], row[2]) == (["op", "backend", "length", "ms"], "sum", "1,234")
    assert table_of(sg.report())[1][-1][0] == "sum"
    assert ["simd", sg.info()["simd"]] in table_of(sg.info())[1]
    assert len(table_of(sg.devices())[1]) == 1 + len(sg.devices())


def test_text_stays_text():
    (facts := sg.info())["note"] = "<script>&"
    assert ["note", "<script>&"] in table_of(facts)[1]


@pytest.mark.parametrize(("count", "drawn"), [(0, 0), (3, 3), (100, 24)])
def test_a_graph_is_drawn(count, drawn):
    x, add = sg.zeros(4, "int32"), sg.compile(KERNEL).add
    graph = sg.graph(lambda: [add(x) for _ in range(count)])
    root = ElementTree.fromstring(graph._repr_html_())
    assert len(root.findall(".//rect")) == drawn
    assert len(root.findall(".//path")) == max(drawn - 1, 0)
    assert repr(graph) == f"<graph of {count} launches>"
