"""Python's functions and statements as kernel source."""

import ast
from dataclasses import replace
from types import FunctionType

from ._definition import UNKNOWN, Definition
from ._language import Group, Type, quoted
from ._print_expressions import OPERATORS, ExpressionPrinter, has_call
from ._printed import PrintedModule
from ._scopes import Scopes


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class FunctionPrinter(ExpressionPrinter):
    def __init__(self, module: PrintedModule, function: FunctionType) -> None:
        super().__init__(module, Definition(function))
        self.tree = self.definition.tree
        signature = self.tree.args
        for star in filter(None, (signature.vararg, signature.kwarg)):
            self.refuse(star, "a kernel's functions have a fixed number of parameters")
        self._parameters = signature.posonlyargs + signature.args + signature.kwonlyargs
        self._scopes = Scopes(self.tree.body, {parameter.arg for parameter in self._parameters})

    def helper(self, function: FunctionType) -> str:
        if function not in self.module.helpers:
            printer = FunctionPrinter(self.module, function)
            self.module.helpers[function] = self.module.new_name(printer.tree.name)
            printer.declare(self.module.helpers[function])
        return self.module.helpers[function]

    def declare(self, name: str, attribute: str = "") -> None:
        """Adds the function to the module."""
        types = {parameter: self._parameter_type(parameter) for parameter in self._parameters}
        parameters = ", ".join(
            f"{self.mark(p)}{quoted(p.arg)}: {self._spell(p, spelled)}"
            for p, spelled in types.items()
        )
        body = [
            *(self._copy(p, p.arg) for p, spelled in types.items() if self._changes(p, spelled)),
            *map(self._hoisted, self._scopes.hoisted),
            *self._block(self.tree.body),
        ]
        header = f"{attribute}{self.mark(self.tree)}fun {name}({parameters}){self._result()} {{"
        self.module.declare("\n".join([header, *_indented(body), "}"]))

    # Declarations

    def _spell(self, node: ast.expr | ast.stmt | ast.arg, spelled: Type) -> str:
        return self.module.spell(spelled, self.definition.origin(node))

    def _parameter_type(self, parameter: ast.arg) -> Type:
        if not parameter.annotation:
            self.refuse(
                parameter,
                f"the parameter '{parameter.arg}' needs a type, such as sg.Float or "
                "sg.Buffer[sg.Float]",
            )
        spelled = self.definition.type(parameter.annotation, parameter.arg)
        # Source passes a shared array for a parameter that is just an array.
        return replace(spelled, _container=None) if spelled._container == "Shared" else spelled

    def _result(self) -> str:
        node = self.tree.returns
        if not node or (isinstance(node, ast.Constant) and node.value is None):
            return ""
        return f" -> {self._spell(node, self.definition.type(node, 'return'))}"

    def _returns_tuple(self) -> bool:
        """In any other function, `return a, b` gives an array."""
        node = self.tree.returns
        return bool(node and self._result() and str(self.definition.type(node, "return"))[0] == "(")

    def _changes(self, parameter: ast.arg, spelled: Type) -> bool:
        """Whether the function needs a copy of its own, as parameters are read-only."""
        is_reference = (
            spelled._container in ("Buffer", "Image", "Append")
            or spelled._lengths
            or isinstance(spelled, Group)
        )
        return not is_reference and self._scopes.changes(parameter.arg)

    def _copy(self, node: ast.expr | ast.arg, name: str) -> str:
        return f"{self.mark(node)}var {quoted(name)} = {quoted(name)}"

    def _hoisted(self, name: str) -> str:
        for node in ast.walk(self.tree):
            if isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == name:
                return self._typed_variable(node, name)
        return f"{self.mark(self.tree)}var {quoted(name)}"

    def _typed_variable(self, node: ast.AnnAssign, name: str) -> str:
        spelled = self.definition.type(node.annotation)
        is_shared = spelled._container == "Shared"
        if is_shared and node.value:
            self.refuse(node.value, "shared memory takes no value: it starts as zero")
        text = self._spell(
            node.annotation, replace(spelled, _container=None) if is_shared else spelled
        )
        return f"{self.mark(node)}{'@shared ' * is_shared}var {quoted(name)}: {text}"

    # Statements

    def _block(self, statements: list[ast.stmt]) -> list[str]:
        return [line for statement in statements for line in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> list[str]:
        mark = self.mark(node)
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return []
            case ast.Expr(value):
                return [self.expression(value)]
            case ast.Assign():
                return self._assignment(node)
            case ast.AnnAssign():
                return self._annotated(node)
            case ast.AugAssign():
                return self._update(node)
            case ast.If():
                return self._if(node)
            case ast.While(orelse=[first, *_]) | ast.For(orelse=[first, *_]):
                self.refuse(first, "a kernel's loops have no else")
            case ast.While(test, body):
                head = "loop" if self.definition.truth(test) else f"while {self.expression(test)}"
                return [f"{mark}{head} {{", *_indented(self._block(body)), "}"]
            case ast.For():
                return self._for(node)
            case ast.Break():
                return [f"{mark}break"]
            case ast.Continue():
                return [f"{mark}continue"]
            case ast.Return(None | ast.Constant(None)):
                return [f"{mark}return"]
            case ast.Return(ast.Tuple(items)) if self._returns_tuple():
                return [f"{mark}return ({self._list(items)})"]
            case ast.Return(ast.expr() as result):
                return [f"{mark}return {self.expression(result)}"]
            case ast.Assert(test, message):
                arguments = ", ".join(self.expression(part) for part in (test, message) if part)
                return [f"{mark}{self.builtin('assert')}({arguments})"]
        self.refuse(node, f"a kernel has no '{ast.unparse(node).split()[0].strip(':')}' statement")

    def _if(self, node: ast.If) -> list[str]:
        lines: list[str] = []
        rest: list[ast.stmt] = [node]
        while len(rest) == 1 and isinstance(arm := rest[0], ast.If):
            start = "} else " if lines else ""
            lines.append(f"{start}{self.mark(arm)}if {self.expression(arm.test)} {{")
            lines += _indented(self._block(arm.body))
            rest = arm.orelse
        return [*lines, *(["} else {", *_indented(self._block(rest))] if rest else []), "}"]

    def _for(self, node: ast.For) -> list[str]:
        match node.target, node.iter:
            case ast.Name() as target, values:
                counter, start = self._counter(node, target)
                return self._loop(node, counter, self._sequence(values), start)
            case ast.Tuple([ast.Name() as place, ast.Name() as item]), ast.Call(
                callee, [values], []
            ) if self.known(callee) is enumerate:
                return self._enumerated(node, place, item, values)
        self.refuse(node.target, "a kernel's for takes one name, or two with enumerate")

    def _counter(self, node: ast.For, target: ast.Name) -> tuple[str, list[str]]:
        """The loop's own name, and what then gives the target its value."""
        if self._scopes.declares(node, target.id):
            is_changed = self._scopes.changes(target.id)
            return quoted(target.id), [self._copy(target, target.id)] if is_changed else []
        counter = self.temporary(target.id)  # the variable outlives the loop
        return counter, [f"{self.mark(node)}{quoted(target.id)} = {counter}"]

    def _loop(self, node: ast.For, counter: str, sequence: str, start: list[str]) -> list[str]:
        header = f"{self.mark(node)}for {counter} in {sequence} {{"
        return [header, *_indented(start + self._block(node.body)), "}"]

    def _enumerated(
        self, node: ast.For, place: ast.Name, item: ast.Name, values: ast.expr
    ) -> list[str]:
        counter, lines = self.temporary(place.id), list[str]()
        whole = self._once(values, lines) if has_call(values) else self.expression(values)
        start = [self._store(node, place, counter), self._store(node, item, f"{whole}[{counter}]")]
        return lines + self._loop(node, counter, f"0..{whole}.length", start)

    def _sequence(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Call) or self.known(node.func) is not range:
            return self.expression(node)
        if node.keywords or not 1 <= len(node.args) <= 3:
            self.refuse(node, "range takes a stop, or a start, a stop and perhaps a step")
        bounds = [self.operand(argument) for argument in node.args]
        start, stop, *step = bounds if len(bounds) > 1 else [f"{self.mark(node)}0", *bounds]
        return " step ".join([f"{start}..{stop}", *step])

    # Assignments

    def _store(self, node: ast.stmt, target: ast.expr, value: str) -> str:
        if isinstance(target, ast.Name) and self._scopes.declares(node, target.id):
            keyword = "var" if self._scopes.changes(target.id) else "let"
            return f"{self.mark(target)}{keyword} {quoted(target.id)} = {value}"
        return f"{self.expression(target)} {self.mark(target)}= {value}"

    def _once(self, node: ast.expr, lines: list[str]) -> str:
        """Evaluates it now, in `lines`, and gives what stands for its value from then on."""
        if self.known(node) is not UNKNOWN:
            return self.expression(node)
        name = self.temporary()
        lines.append(f"{self.mark(node)}let {name} = {self.expression(node)}")
        return self.mark(node) + name

    def _assignment(self, node: ast.Assign) -> list[str]:
        lines: list[str] = []
        match node.targets, node.value:
            case [ast.Tuple(targets)], ast.Tuple(sources) if len(targets) == len(sources):
                values = [self._once(source, lines) for source in sources]
            case [ast.Tuple(targets)], source:
                values = [self.temporary() for _ in targets]
                lines = [f"{self.mark(node)}let ({', '.join(values)}) = {self.expression(source)}"]
            case targets, _ if any(isinstance(t, ast.Tuple | ast.List) for t in targets):
                self.refuse(node, "a kernel unpacks into one tuple, as in a, b = f(x)")
            case [target], source if not self._order_matters(target, source):
                targets, values = [target], [self.expression(source)]
            case targets, source:
                values = [self._once(source, lines)] * len(targets)
        return lines + [self._store(node, t, v) for t, v in zip(targets, values, strict=True)]

    def _order_matters(self, target: ast.expr, value: ast.expr) -> bool:
        """Python evaluates the value first, and source the place."""
        reads = (part for part in ast.walk(target) if isinstance(part, ast.Subscript | ast.Call))
        return self.has_effect(target) or (len(list(reads)) > 1 and self.has_effect(value))

    def _annotated(self, node: ast.AnnAssign) -> list[str]:
        if not isinstance(node.target, ast.Name):
            self.refuse(node, "only a name can be given a type")
        name = node.target.id
        value = self.expression(node.value) if node.value else None
        if self._scopes.declares(node, name):
            return [self._typed_variable(node, name) + (f" = {value}" if value else "")]
        if not value and not self.definition.is_zero(node):
            return []
        typed = self.temporary(name)  # so that this annotation counts too
        declaration = self._typed_variable(node, typed) + (f" = {value}" if value else "")
        return [declaration, self._store(node, node.target, typed)]

    def _update(self, node: ast.AugAssign) -> list[str]:
        if (
            type(node.op) in OPERATORS
            and not isinstance(node.op, ast.MatMult)
            and not self.has_effect(node.value)
        ):
            operator = f"{self.mark(node)}{OPERATORS[type(node.op)]}="
            return [f"{self.expression(node.target)} {operator} {self.expression(node.value)}"]
        # The target is printed twice, so the calls and reads in its indices are made beforehand.
        lines: list[str] = []
        self._take_out_calls(node.target, lines)
        value = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
        return [*lines, self._store(node, node.target, self.expression(value))]

    def _take_out_calls(self, target: ast.expr, lines: list[str]) -> None:
        def named(index: ast.expr) -> ast.expr:
            if not any(isinstance(part, ast.Call | ast.Subscript) for part in ast.walk(index)):
                return index
            name = self.temporary("index")
            self.definition.locals |= {name}
            lines.append(f"{self.mark(index)}let {name} = {self.expression(index)}")
            return ast.copy_location(ast.Name(name, ast.Load()), index)

        if isinstance(target, ast.Subscript | ast.Attribute):
            self._take_out_calls(target.value, lines)
        if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Tuple):
            target.slice.elts = [named(index) for index in target.slice.elts]
        elif isinstance(target, ast.Subscript):
            target.slice = named(target.slice)
