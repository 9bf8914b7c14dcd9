"""Runs each snippet of the README and docs/, and follows each link. See docs/development.md."""

import os
import re
import shutil
import sys

import manual_page
import pytest
from c_support import BUILD, ROOT, WARNINGS, run
from manual_page import blocks_of, in_place, squeezed

import seengpu as sg

pytestmark = pytest.mark.once

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# The commands that are not run here, by what runs them. `make` has its targets checked.
COVERED = {
    "their own targets": r"make\b",
    "make system-packages": r"sudo apt-get install ",
    "make test-install": r"pip install |luarocks |eval \"\$\(luarocks ",
    "test_glslc.py, which installs the library and builds the example": r"cmake |build/axpy/axpy ",
    "test_embedding.py, which installs the module and builds the example": r"build/frames/frames ",
    "test_placement.py, as it takes seconds and needs a device": r"seengpu tune|.*\.tune\(\)",
    "make test-browser, which serves that folder": r"python3 -m http\.server ",
}


def with_blocks(language):
    found = {page: [b for b in blocks_of(page) if b.language == language] for page in PAGES}
    cases = [pytest.param(*case, id=case[0].name) for case in found.items() if case[1]]
    assert cases
    return pytest.mark.parametrize(("page", "blocks"), cases)


@pytest.fixture(autouse=True)
def as_a_new_user(tmp_path, monkeypatch):
    """In an empty folder, with the default settings."""
    for name in ("PYTHONPATH", "SEENGPU_CACHE_DIR"):
        if paths := os.environ.get(name):
            monkeypatch.setenv(name, os.pathsep.join(map(os.path.abspath, paths.split(os.pathsep))))
    for name in ("SEENGPU_BACKEND", "SEENGPU_CPU_TIER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


def test_every_block_is_marked():
    for page in PAGES:
        for block in blocks_of(page):
            where = f"{page.name}:{block.line}"
            assert block.language in ("python", "lua", "seen", "c", "sh", "text"), where


@with_blocks("python")
def test_python(page, blocks):
    run(sys.executable, manual_page.__file__, page)


@pytest.mark.parametrize(
    "code",
    ["1 + 1  # 3, as it were", "[1]\n# [\n#   2]", "x = 1  # 1", "[1]  # [1 ...]", "y", "pass"],
)
def test_a_wrong_page_fails(code, tmp_path):
    page = tmp_path / "page.md"
    error = "```text\nValueError: not raised\n```\n" if code == "pass" else ""
    page.write_text(f"```python\n{code}\n```\n{error}")
    with pytest.raises((AssertionError, NameError)):
        manual_page.run_page(page)


@pytest.mark.lua
@with_blocks("lua")
def test_lua(page, blocks, tmp_path):
    numbered = "local p = print; function print(...) p(debug.getinfo(2).currentline, ...) end"
    source = in_place(blocks)
    (tmp_path / "page.lua").write_text(source)
    printed = set(map(squeezed, run("lua5.4", "-e", numbered, "page.lua").splitlines()))
    lines = enumerate(source.splitlines(), 1)
    shown = {squeezed(f"{n} {line.partition('-->')[2]}") for n, line in lines if "-->" in line}
    assert shown <= printed


@with_blocks("seen")
def test_kernel_source(page, blocks):
    for block in blocks:
        members = vars(sg.compile(in_place([block]), name=page.name)).values()
        # Functions that no kernel reaches are not checked.
        assert any(isinstance(member, sg.Kernel) for member in members)


@pytest.mark.posix
@with_blocks("c")
def test_c(page, blocks):
    compiler = ["cc", *WARNINGS, f"-I{ROOT}/core/api", "-x", "c", "-"]
    for block in blocks:
        if "main(" in block.text:
            run(*compiler, f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lseengpu", stdin=block.text)
            assert run("./a.out").splitlines() == re.findall(r"printf.*// (.*)", block.text)
        else:  # the declaration of an exported kernel, which must agree with its definition
            name = re.search(r"seengpu_run_(\w+)", block.text)[1]
            kernel = getattr(sg.compile(f"@compute fun {name}(x: Buffer<Int>) {{}}"), name)
            run("cc", "-fsyntax-only", "-w", "-x", "c", "-", stdin=kernel.c() + block.text)


@pytest.mark.lua
@with_blocks("sh")
@pytest.mark.posix
def test_shell(page, blocks, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for block in blocks:
        lines = block.text.replace("\\\n", "").splitlines()
        commands = [line for line in lines if not re.match("|".join(COVERED.values()), line)]
        script = [f'seengpu() {{ "{sys.executable}" -m seengpu "$@"; }}', *commands]
        output = run("bash", "-ec", "\n".join(script)).splitlines()
        if shown := [line[2:] for line in lines if line.startswith("# ")]:
            assert output == shown


def test_make_has_the_targets():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for page in PAGES:
        shell = "".join(block.text for block in blocks_of(page) if block.language == "sh")
        named = re.findall(r"^make ([a-z][\w-]+)", shell, re.MULTILINE)
        assert {*named, *re.findall(r"`make ([a-z][\w-]+)", page.read_text())} <= set(targets)


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`.*?`", "", prose_of(page)))


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in links_of(page):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {path}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / path for path, _ in links_of(PAGES[0])}


def test_troubleshooting_quotes_real_messages():
    sources = [*ROOT.glob("core/*/*.[ch]"), *ROOT.glob("bindings/python/seengpu/*.py")]
    text = re.sub(r'"\s+f?"', "", "".join(path.read_text() for path in sources))
    rows = re.findall(r"^\| (`.*?) \|.*\n(?!\|-)", prose_of(ROOT / "docs/troubleshooting.md"), re.M)
    messages = re.findall("`(.*?)`", "".join(rows))
    assert messages
    assert [message for message in messages if message not in text] == []
