"""Random functions of Python and of Lua, as text. The host itself is their oracle.

A *mapped* function takes an integer and a float. A *kernel* takes buffers: `xs` of int64, `ys` of
float64, and the narrower `small` and `half`. Its helpers change the buffers.

«x» marks an integer that the host must hold in 64 bits, and ⟦x⟧ one that a float must hold, for a
kernel to have to agree.
"""

import random

INTEGERS = [0, 1, 2, 3, 7, -1, -5, 100, 65537, 100000002, 0xFFFFFFFF, 5000000000, 2**53 + 1]
REALS = [0.0, 0.5, -1.5, 0.1, 3.0, 1e-3, 5e9 + 0.5, -1e15]

PYTHON = {
    "integer": [
        "«{i} + {i}»", "«{i} - {i}»", "«{i} * {c}»", "«-{i}»", "«abs({i})»", "{i} // {n}",
        "{i} % {n}", "{i} % (abs({i}) % 5 + 1)", "{i} & {i}", "{i} | {i}", "{i} ^ {i}", "{i} >> 3",
        "«{i} << 4»", "min({i}, {i})", "max({i}, {i})", "«int({r})»", "«math.floor({r})»",
        "«round({r})»", "{i} if {b} else {i}", "TABLE[{i} % 4]", "twice({i})", "«int(⟦{i}⟧ / 2)»",
    ],
    "real": [
        "{r} + {r}", "{r} - {i}", "{r} * {r}", "{r} / 3", "⟦{i}⟧ / 7", "-{r}", "abs({r})",
        "{r} // 2", "{r} % 2.5", "math.sqrt(abs({r}))", "{r} if {b} else {r}", "float({i})",
        "WEIGHTS[{i} % 3]",
    ],
    "truth": [
        "{i} < {i}", "{i} == {i}", "{i} != {i}", "{r} >= {r}", "⟦{i}⟧ <= {r}", "{b} and {b}",
        "{b} or {b}", "not {b}", "{i} < {i} <= {i}",
    ],
    "only mapped": [
        "{i} // {i}", "TABLE[{i}]", "{i} and {i}", "({i} % 9) ** ({i} % 30)", "{b} + 1",
    ],
    "effects": [
        "bump(xs)", "swap(xs, {i})", "xs[bump(xs) % 3]",
    ],
    "blocks": [
        "if {b}:\n{body}", "if {b}:\n{body}\nelif {b}:\n{body}\nelse:\n{body}",
    ],
    "loops": [
        "for {k} in range({i} % 4):\n{body}", "for {k} in range(5, {i} % 3, -2):\n{body}",
        "for {k} in TABLE:\n{body}", "{k} = 0\nwhile {k} < 3 and {b}:\n    {k} += 1\n{body}",
    ],
    "leave": [
        "if {b}:\n    break", "if {b}:\n    continue",
    ],
    "return": "if {b}:\n    return {result}",
    "update": "{target} += {value}",
    "both": "{0}, {1} = {2}, {3}",
}  # fmt: skip

LUA = {
    "integer": [
        "{i} + {i}", "{i} - {i}", "{i} * {i}", "-({i})", "math.abs({i})", "{i} // {n}",
        "{i} % {n}", "{i} % (({i} & 3) + 1)", "{i} & {i}", "{i} | {i}", "{i} ~ {i}", "{i} >> 3",
        "{i} << 4", "math.min({i}, {i})", "math.max({i}, {i})", "«math.floor({r})»",
        "«math.ceil({i} / 2)»", "{b} and {i} or {i}", "TABLE[{i} % 4 + 1]", "twice({i})",
    ],
    "real": [
        "{r} + {r}", "{r} - {i}", "{r} * {r}", "{r} / 3", "{i} / 7", "-({r})", "math.abs({r})",
        "{r} // 2", "{r} % 2.5", "math.sqrt(math.abs({r}))", "{b} and {r} or {r}", "{i} + 0.0",
        "WEIGHTS[{i} % 3 + 1]",
    ],
    "truth": [
        "{i} < {i}", "{i} == {i}", "{i} ~= {i}", "{r} >= {r}", "{i} > {i}", "⟦{i}⟧ <= {r}",
        "{b} and {b}", "{b} or {b}", "not {b}",
    ],
    "only mapped": [
        "{i} // {i}", "TABLE[{i}] or 9", "{r} | 0", "#TABLE",
    ],
    "effects": [
        "bump(xs)", "swap(xs, {i})", "xs[bump(xs) % 3]",
    ],
    "blocks": [
        "if {b} then\n{body}\nend",
        "if {b} then\n{body}\nelseif {b} then\n{body}\nelse\n{body}\nend",
    ],
    "loops": [
        "for {k} = 1, {i} % 4 do\n{body}\n::{label}::\nend",
        "for {k} = 5, {i} % 3, -2 do\n{body}\n::{label}::\nend",
        "do local {k} = 0\nwhile {k} < 3 and {b} do\n{k} = {k} + 1\n{body}\n::{label}::\nend end",
        "do local {k} = 0\nrepeat\n{k} = {k} + 1\ndo\n{body}\nend\n::{label}::\n"
        "until {k} > 2 or {b} end",
    ],
    "leave": [
        "if {b} then break end", "if {b} then goto {label} end",
    ],
    "return": "if {b} then return {result} end",
    "update": "{target} = {target} + {value}",
    "both": "{0}, {1} = {2}, {3}",
}  # fmt: skip


class _Writer:
    """Fills the holes of the forms above, each afresh."""

    def __init__(self, seed, forms, is_kernel):
        self.rng, self.forms, self.is_kernel = random.Random(seed), forms, is_kernel
        self.counters, self.depth, self.room, self.loops = [], 0, 2, 0
        self.given = {}
        self.result_kind = self.rng.choice("ir")

    def fill(self, form, **given):
        self.given = given
        text = form.format_map(self)
        self.given = {}
        return text

    def __getitem__(self, hole):
        given = self.given
        text = given[hole] if hole in given else self._write(hole)
        self.given = given
        return text

    def _write(self, hole):
        self.given = {}
        if hole == "body":
            return self._body()
        if hole == "result":
            return "" if self.is_kernel else self[self.result_kind]
        if hole == "n":
            return f"({self.rng.choice([2, 3, -4, 1000003])})"
        return self._leaf("i") if hole == "c" else self._expression(hole)

    def _leaf(self, kind):
        if kind == "b":
            return f"({self.rng.choice('ap')} > {self.rng.choice('q13')})"
        wide, narrow, literals = ("xs", "small", INTEGERS) if kind == "i" else ("ys", "half", REALS)
        names = list("apq" if kind == "i" else "buw")
        name, place = self.rng.choice(names), self.rng.randrange(3)
        choices = [name, name, f"({name} + {self.rng.choice(literals)})"]
        if kind == "i":
            choices += [f"({name} - {counter})" for counter in self.counters[-1:]]
        if self.is_kernel:
            choices += [f"{wide}[{place}]", f"({narrow}[{place}] + {name})"]
        leaf = self.rng.choice(choices)
        return f"«{leaf}»" if kind == "i" and leaf[0] == "(" else leaf

    def _expression(self, kind):
        if self.depth >= 3 or self.rng.random() < 0.25 * (self.depth + 1):
            return self._leaf(kind)
        forms = self.forms[{"i": "integer", "r": "real", "b": "truth"}[kind]]
        if kind == "i" and self.rng.random() < (0.2 if self.is_kernel else 0.02):
            forms = self.forms["effects" if self.is_kernel else "only mapped"]
        self.depth += 1
        text = self.fill(self.rng.choice(forms))
        self.depth -= 1
        return f"({text})"

    def _target(self, kind):
        names = list("pq" if kind == "i" else "uw")
        if self.is_kernel:
            names += [f"{'xs' if kind == 'i' else 'ys'}[{i}]" for i in (0, 1, "bump(xs) % 3")]
        return self.rng.choice(names)

    def _value(self, kind):
        """Python's integers would grow without bound in a loop."""
        return f"{self[kind]} % 1000003" if self.counters else self[kind]

    def _assignment(self):
        kind, style = self.rng.choice("ir"), self.rng.randrange(4)
        if style == 0:
            names = "pq" if kind == "i" else "wu"
            return self.forms["both"].format(*names, self._value(kind), self._value(kind))
        target = self._target(kind)
        if style == 1:
            return self.fill(self.forms["update"], target=target, value=self._value(kind))
        takes_integer = not self.is_kernel and self.rng.random() < 0.2  # so that kinds mix
        return f"{target} = {self._value('i' if takes_integer else kind)}"

    def _statement(self):
        chance = self.rng.random()
        if chance < 0.45 and self.room:
            self.room -= 1
            text = (
                self._loop() if chance < 0.3 else self.fill(self.rng.choice(self.forms["blocks"]))
            )
            self.room += 1
            return text
        if chance > 0.85 and self.counters:
            return self.fill(
                self.rng.choice(self.forms["leave"]), label=f"next_{self.counters[-1]}"
            )
        return self.fill(self.forms["return"]) if 0.8 < chance < 0.85 else self._assignment()

    def _loop(self):
        self.loops += 1
        name = f"k{self.loops}"
        form = self.rng.choice(self.forms["loops"])
        head = {hole: self[hole] for hole in "ib"}
        self.counters.append(name)
        text = self.fill(form, k=name, label=f"next_{name}", **head)
        self.counters.pop()
        return text

    def _body(self, fewest=1):
        text = "\n".join(self._statement() for _ in range(self.rng.randint(fewest, fewest + 1)))
        return "\n".join("    " + line for line in text.splitlines())

    def body(self):
        return self._body(fewest=3)


def _unmarked(text):
    return text.translate(str.maketrans("«»⟦⟧", "()()"))


def _checked(text):
    return text.translate({ord("«"): "fits(", ord("⟦"): "exact(", ord("»"): ")", ord("⟧"): ")"})


def python_mapped(seed):
    """The table at its start makes it a function that must keep Python's answers."""
    writer = _Writer(seed, PYTHON, is_kernel=False)
    start = "def f(a, b):\n    p, q, u, w = TABLE[0], a, 0, b"
    return _unmarked(f"{start}\n{writer.body()}\n    return {writer['result']}\n")


def lua_mapped(seed):
    writer = _Writer(seed, LUA, is_kernel=False)
    start = "function(a, b)\nlocal p, q, u, w = TABLE[1], a, 0, b"
    return _unmarked(f"{start}\n{writer.body()}\nreturn {writer['result']}\nend")


def python_kernel(seed):
    """The kernel, and the same function with its marks checked."""
    parameters = "xs: Wide, ys: Doubles, small: Narrow, half: Singles"
    text = f"""({parameters}):
    a, p, q, b, u, w = xs[0], xs[1], xs[2], ys[0], ys[1], ys[2]
{_Writer(seed, PYTHON, is_kernel=True).body()}
    xs[3], xs[4], ys[3], ys[4] = p, q, u, w
"""
    return f"def kernel_{seed}{_unmarked(text)}", f"def host_{seed}{_checked(text)}"


def lua_kernel(seed):
    text = f"""function(xs, ys, small, half)
local a, p, q, b, u, w = xs[0], xs[1], xs[2], ys[0], ys[1], ys[2]
{_Writer(seed, LUA, is_kernel=True).body()}
xs[3], xs[4], ys[3], ys[4] = p, q, u, w
end"""
    return _unmarked(text), _checked(text)
