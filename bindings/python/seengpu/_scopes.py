"""Where to declare a function's locals. Python's last for the call, a kernel's for a block."""

import ast
from collections import Counter


def _names_in(node: ast.AST | None) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} if node else set()


def _bound_by(statement: ast.stmt) -> set[str]:
    """The names that it gives a whole new value, without reading the old one."""
    match statement:
        case ast.Assign(targets=targets, value=source):
            parts = [p for t in targets for p in (t.elts if isinstance(t, ast.Tuple) else [t])]
            read = _names_in(source).union(
                *(_names_in(part) for part in parts if not isinstance(part, ast.Name))
            )
            return {part.id for part in parts if isinstance(part, ast.Name)} - read
        case ast.AnnAssign(target=ast.Name(name), value=value):
            return {name} - _names_in(value)
        case ast.For(target=target, iter=values):
            return _names_in(target) - _names_in(values)
    return set()


def _root_of(target: ast.expr) -> ast.expr:
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target


class Scopes:
    """A local is declared where it is assigned, unless its value has to outlive that block."""

    def __init__(self, body: list[ast.stmt], parameters: set[str]) -> None:
        self.assignments: Counter[str] = Counter()
        self.changed_in_part: set[str] = set()
        self._mentions: dict[ast.AST, set[str]] = {}
        for node in (part for statement in body for part in ast.walk(statement)):
            self._note(node)
        self._sites = {
            name: self._find_sites(name, body)
            for name in self.assignments
            if name not in parameters
        }
        self.hoisted = [name for name, sites in self._sites.items() if sites is None]

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt):
            self._mentions[node] = _names_in(node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self.assignments[node.id] += 1
        elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.changed_in_part |= _names_in(_root_of(node))

    def _find_sites(self, name: str, block: list[ast.stmt]) -> list[ast.stmt] | None:
        """The statements that can declare it, or None if some use would see none of them."""
        sites: list[ast.stmt] = []
        for statement in (s for s in block if name in self._mentions[s]):
            if name in _bound_by(statement):
                sites.append(statement)
                if isinstance(statement, ast.For):  # which declares it for its body alone
                    continue
                break
            if not isinstance(statement, ast.If | ast.While | ast.For):
                return None
            header = statement.iter if isinstance(statement, ast.For) else statement.test
            first, second = (self._find_sites(name, b) for b in (statement.body, statement.orelse))
            if name in _names_in(header) or first is None or second is None:
                return None
            sites += first + second
        return sites

    def declares(self, statement: ast.stmt, name: str) -> bool:
        return statement in (self._sites.get(name) or ())

    def changes(self, name: str) -> bool:
        """Whether anything but its declarations assigns to it."""
        declarations = len(self._sites.get(name) or ())
        return self.assignments[name] > declarations or name in self.changed_in_part
