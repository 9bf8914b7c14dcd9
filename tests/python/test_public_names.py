"""The public names: the same in both hosts, and all typed, annotated and in the manual."""

import ast
import functools
import inspect
import re
import runpy
from pathlib import Path
from types import FunctionType, ModuleType

import pytest
from c_support import ROOT, run

import seengpu as sg
from seengpu import _hints, lang, stdgpu

pytestmark = pytest.mark.once

PACKAGE = Path(sg.__file__).parent
MODULES = {"sg": sg, "stdgpu": stdgpu, "lang": lang}
IMPORTED = ["cuda", "sparse", "stdgpu", "torch"]  # attributes of sg only once they are imported

PYTHON_ONLY = {
    "Lua's errors are one class, with a kind, and its warnings go to stderr": (
        "sg.CheckError sg.CompileError sg.GpuError sg.GradientError sg.LoweringError "
        "sg.KernelWarning"
    ),
    "Lua has no NumPy to fall back on": "sg.FallbackError sg.FallbackWarning",
    "Lua has totable": "Array.tolist",
    "It is for NumPy": "Struct.dtype",
    "IPython calls it": "sg.load_ipython_extension",
}
LUA_ONLY = {
    "Python builds no kernel by running a function": "sg.kernel",
    "Python has tolist": "Array.totable",
    "Python has None, and a table cannot hold nil": "sg.default",
    "Python has x[a:b] and x[...] = y": "Array.slice Array.assign",
    "Python's comparison operators can give arrays": (
        "Array.lt Array.le Array.gt Array.ge Array.eq Array.ne"
    ),
    "Python's is a with block": "Profile.close",
    "Python's own statements work in a kernel": (
        "lang.var lang.let lang.if_ lang.not_ lang.and_ lang.or_ lang.for_range lang.for_each "
        "lang.while_ lang.loop lang.break_ lang.continue_ lang.return_ lang.helper"
    ),
}
OTHER_PARAMETERS = {
    "Keywords of any name are a table in Lua": "sg.using Kernel.launch Kernel.dispatch",
    "Lua passes on further results, with no has_aux": "sg.grad sg.value_and_grad sg.vjp",
    "In Lua, nil may be left out": "sg.on_issue",
    "Lua has no class statement, and no annotations": "sg.struct sg.compute",
    "Lua says that one is needed": "sg.map Array.reshape",
    "A for loop in Lua passes it the last chunk": "Receiver.recv",
}


def listed(names_by_reason):
    return set(" ".join(names_by_reason.values()).split())


def public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


@functools.cache
def python_members():
    """Everything that has a public name, such as "sg.upload" or "Array.sum"."""
    owners = dict(MODULES)
    for module in (sg, stdgpu):
        classes = {k: v for k, v in vars(module).items() if k in module.__all__}
        owners |= {k: v for k, v in classes.items() if isinstance(v, type)}
    members = {
        f"{label}.{name}": getattr(owner, name)
        for label, owner in owners.items()
        if not (isinstance(owner, type) and issubclass(owner, Exception))
        for name in public(owner)
    }
    instances = {"Op": sg.Add(1), "Float": sg.Float, "Buffer": sg.Buffer}
    return members | {f"{k}.{name}": None for k, v in instances.items() for name in public(v)}


def python_parameters(function):
    """In Lua's notation, where `name=` is optional and `...` is any number."""
    return [
        "..." if p.kind.name.startswith("VAR_") else name if p.default is p.empty else f"{name}="
        for name, p in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def split(parameters):
    return None if parameters is None else re.findall(r"[^, ]+", parameters)


@functools.cache
def lua_names():
    """Each public name, with its parameters if the module checks them."""
    lines = run("lua5.4", ROOT / "tests/lua/public_names.lua").splitlines()
    found = [re.fullmatch(r"([\w.]+)(?:\((.*)\))?", line) for line in lines]
    return {match[1]: split(match[2]) for match in found}


def test_python_exports_what_it_shows():
    assert set(public(sg)) - {"load_ipython_extension", *IMPORTED} == set(sg.__all__)
    modules = {path.stem for path in PACKAGE.glob("[!_]*.py")}
    assert modules == {"lang", *IMPORTED}


def python_names():
    return python_members().keys() - {f"sg.{name}" for name in IMPORTED}


@pytest.mark.lua
def test_both_hosts_have_the_same_names():
    assert python_names() - lua_names().keys() == listed(PYTHON_ONLY)
    assert lua_names().keys() - python_names() == listed(LUA_ONLY)


@pytest.mark.lua
def test_both_hosts_take_the_same_parameters():
    def comparable(parameters):
        """The order of those that Python takes only as keywords does not matter."""
        keywords = {"ddof=", "keepdims="}
        return [p for p in parameters if p not in keywords], keywords & set(parameters)

    different = {
        name
        for name in python_names() & lua_names().keys()
        if inspect.isfunction(function := python_members()[name])
        and comparable(python_parameters(function)) != comparable(lua_names()[name])
    }
    assert different == listed(OTHER_PARAMETERS)


def documented_in(file):
    """The public names that a file of the package defines with a docstring."""
    body = ast.parse((PACKAGE / file).read_text()).body
    names = set()
    for node, following in zip(body, [*body[1:], None], strict=True):
        match node, following:
            case (ast.FunctionDef() | ast.ClassDef(), _) if ast.get_docstring(node):
                names.add(node.name)
            case (ast.AnnAssign(target) | ast.Assign([target]), ast.Expr(ast.Constant(str()))):
                names.add(target.id)
    return {name for name in names if not name.startswith("_")}


def test_the_stubs_have_the_names_that_are_made_at_run_time():
    assert documented_in("lang.pyi") == set(public(lang))
    assert documented_in("_types.pyi") == sg._language.language_types().keys() <= set(sg.__all__)


def test_every_python_name_has_a_docstring():
    in_source = documented_in("lang.pyi") | documented_in("_types.pyi") | documented_in("_ops.py")
    for name, member in python_members().items():
        if isinstance(member, FunctionType | ModuleType | type | property):
            assert member.__doc__, name
        else:
            assert name.partition(".")[2] in in_source, name


def test_typed_dicts_have_the_real_keys():
    kernel = sg.compile("@compute fun f(x: Buffer<Int>) {}").f
    with sg.profile() as profile:
        sg.upload([1, 2]).sum()
    for hint, value in {
        _hints.Settings: sg.configure(),
        _hints.Info: sg.info(),
        _hints.Device: sg.devices()[0],
        _hints.Memory: sg.memory(),
        _hints.Launch: sg.report()[-1],
        _hints.TimedLaunch: profile.rows[0],
        _hints.Issue: sg.last_issue(),
        _hints.Parameter: kernel.parameters[0],
    }.items():
        assert hint.__annotations__.keys() == value.keys(), hint
    for name, value in sg.configure().items():
        if name in _hints.BlockSettings.__annotations__:
            sg._core.scope({name: value})
        else:
            with pytest.raises(ValueError, match=name):
                sg._core.scope({name: value})


def test_the_typed_script_runs():
    assert runpy.run_path(str(ROOT / "tests/typing/script.py"))["weigh"].name == "weigh"


def lua_annotations():
    """Each name that the files for lua-language-server declare, with its parameters."""
    names, owner = {}, None
    for path in (ROOT / "bindings/lua/seengpu/meta").glob("*.lua"):
        for line in path.read_text().splitlines():
            if found := re.match(r"---@class seengpu\.?(\w*)", line):
                owner = found[1] or "sg"
            elif found := re.match(r"---@field ([a-zA-Z]\w*)", line):
                names[f"{owner}.{found[1]}"] = None
            elif found := re.match(r"function (\w+)[.:](\w+)\((.*)\)", line):
                names[f"{found[1]}.{found[2]}"] = split(found[3])
    return names


@pytest.mark.lua
def test_the_lua_annotations_have_the_real_names():
    annotated = lua_annotations()
    owners = {name.partition(".")[0] for name in lua_names()}
    assert {name for name in annotated if name.partition(".")[0] in owners} == lua_names().keys()
    for name, parameters in lua_names().items():
        if parameters not in (None, ["..."]):
            assert annotated[name] == [p.rstrip("=") for p in parameters], name
    for owner in ("Settings", "Info", "Device", "Issue"):
        fields = {name.partition(".")[2] for name in annotated if name.startswith(f"{owner}.")}
        assert fields == getattr(_hints, owner).__annotations__.keys()


def manual_entries():
    """Each name in a first column of the API page, its parameters, and the host that it is for."""
    for row in re.findall(r"^\| (.*?) \|", (ROOT / "docs/api.md").read_text(), re.MULTILINE):
        for part in row.split(";"):
            host = re.match(r" ?(Python:|Lua:|)", part)[1]
            for found in re.finditer(r"`(\w+)[.:](\w+)(?:\((.*?)\))?`", part):
                owner = {"sg": "sg", "x": "Array"}.get(found[1], found[1].title())
                yield f"{owner}.{found[2]}", split(found[3]), host


@pytest.mark.lua
def test_the_api_page_has_each_name_once():
    elsewhere = ("lang.", "stdgpu.", "Sender.", "Receiver.", "sg.lang", "sg.load_ipython")
    expected = [n for n in python_names() | lua_names().keys() if not n.startswith(elsewhere)]
    assert sorted(name for name, _, _ in manual_entries()) == sorted(expected)
    hosts = dict.fromkeys(listed(PYTHON_ONLY), "Python:") | dict.fromkeys(listed(LUA_ONLY), "Lua:")
    for name, parameters, host in manual_entries():
        assert host == hosts.get(name, ""), name
        if host == "Lua:":
            assert parameters == lua_names()[name], name
        elif name not in ("sg.struct", "sg.compute"):
            member = python_members()[name]
            is_function = inspect.isfunction(member)
            expected = list(dict.fromkeys(python_parameters(member))) if is_function else None
            assert parameters == expected, name


def test_the_stdgpu_page_has_each_name():
    words = set(re.findall(r"`(?:\w+\.)?(\w+)", (ROOT / "docs/stdgpu.md").read_text()))
    assert {*stdgpu.__all__, *public(stdgpu.Sender), *public(stdgpu.Receiver)} - words == set()
