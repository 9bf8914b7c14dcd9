"""The oracle's state: all invocations of a launch, run together under a mask."""

import math
from contextlib import contextmanager

import numpy as np
from sums_oracle import exact_scatter

from . import arithmetic


def _coordinates(index, size):
    return np.array(np.unravel_index(index, size[::-1])[::-1])


class Lanes:
    """The invocations are in order of workgroup, then of local index."""

    def __init__(self, threads, workgroup, subgroup_size):
        group_size = math.prod(workgroup)
        self.groups = [-(-count // size) for count, size in zip(threads, workgroup, strict=True)]
        self.count = math.prod(self.groups) * group_size
        self.index = np.arange(self.count)
        self.group, local = np.divmod(self.index, group_size)
        self.subgroup_size = subgroup_size
        self.lane = local % subgroup_size
        self.lanes_in_subgroup = np.minimum(subgroup_size, group_size - local + self.lane)
        group_id, local_id = _coordinates(self.group, self.groups), _coordinates(local, workgroup)
        global_id = group_id * np.array(workgroup)[:, None] + local_id
        self.ids = {
            "local_invocation_index": local,
            "subgroup_id": local // subgroup_size,
            "subgroup_invocation_id": self.lane,
        }
        for axis, letter in enumerate("xyz"):
            self.ids[f"global_invocation_id.{letter}"] = global_id[axis]
            self.ids[f"local_invocation_id.{letter}"] = local_id[axis]
            self.ids[f"workgroup_id.{letter}"] = group_id[axis]
            self.ids[f"num_workgroups.{letter}"] = np.full(self.count, self.groups[axis])
        self.active = np.all(global_id < np.array(threads)[:, None], axis=0)
        self.values = {}  # of variables and memories, by name
        self.addends = {}  # for each memory: the places and values that wait to be summed
        self.place_in_grid = np.ravel_multi_index(global_id[::-1], global_id.max(axis=1)[::-1] + 1)
        self.appended = []  # for each call: its lanes' places, and their values
        self.left = {}  # for each way out, such as "break": the lanes that have taken it
        self.met_subnormal = self.none()
        self.mistakes = set()  # what the checker may object to

    def none(self):
        return np.zeros(self.count, bool)

    def zeros(self, type):
        return np.zeros((*type.shape, self.count), type.dtype)

    @contextmanager
    def only(self, condition):
        """Runs a branch. Lanes that leave in it stay inactive after it."""
        others = self.active & ~condition
        self.active = self.active & condition
        yield
        self.active = self.active | others

    @contextmanager
    def target_of(self, way_out):
        """Lanes that `leave` by this way go on after the `with`."""
        outer, self.left[way_out] = self.left.get(way_out), self.none()
        yield
        self.active = self.active | self.left[way_out]
        self.left[way_out] = outer

    def leave(self, way_out, condition=True):
        self.left[way_out] |= self.active & condition
        self.active = self.active & np.logical_not(condition)

    def note_mistake(self, kind, where):
        if np.any(where & self.active):
            self.mistakes.add(kind)

    def compute(self, function, *operands):
        """Does arithmetic, and notes the lanes in which a device that flushes may differ."""
        result = function(*operands)
        for value in (*operands, result):
            if value.dtype.kind == "f":
                is_tiny = arithmetic.may_be_flushed(value).reshape(-1, self.count).any(axis=0)
                self.met_subnormal |= is_tiny & self.active
        return result

    def settle(self, name):
        if name in self.addends:
            places, addends = map(np.concatenate, zip(*self.addends.pop(name), strict=True))
            self.values[name] = exact_scatter(self.values[name], places, addends)

    def in_order_appended(self, dtype):
        none = np.zeros(0, int), np.zeros(0, dtype)
        places, values = map(np.concatenate, zip(none, *self.appended, strict=True))
        return values[np.argsort(places, kind="stable")]

    # Subgroups

    def _has_active(self, lane):
        exists = (lane >= 0) & (lane < self.lanes_in_subgroup)
        source = self.index + np.where(exists, lane - self.lane, 0)
        return exists & self.active[source], source

    def shuffle(self, value, lane, may_pass_end=False):
        is_there, source = self._has_active(lane)
        is_excused = may_pass_end & ((lane < 0) | (lane >= self.subgroup_size))
        self.note_mistake("shuffle", ~is_there & ~is_excused)
        return np.where(is_there, value[source], value.dtype.type(0))

    def _by_subgroup(self, combine, value):
        """A row for each subgroup, with the identity for absent lanes; and each lane's row."""
        row = np.cumsum(self.lane == 0) - 1
        shape = (row[-1] + 1, self.subgroup_size)
        table = np.full(shape, arithmetic.identity(combine, value.dtype))
        table[row[self.active], self.lane[self.active]] = value[self.active]
        return table, row

    def _combine_rows(self, combine, a, b, row):
        result = combine(a, b)
        if combine in (np.add, np.multiply):
            is_tiny = arithmetic.may_be_flushed(np.hstack([a, b, result])).any(axis=1)
            self.met_subnormal |= is_tiny[row]
        return result

    def reduce(self, combine, value):
        table, row = self._by_subgroup(combine, value)
        while table.shape[1] > 1:
            table = self._combine_rows(combine, *np.hsplit(table, 2), row)
        return table[row, 0]

    def scan(self, combine, value, is_inclusive):
        table, row = self._by_subgroup(combine, value)
        for power in range(self.subgroup_size.bit_length() - 1):
            step = 2**power
            table[:, step:] = self._combine_rows(combine, table[:, :-step], table[:, step:], row)
        if is_inclusive:
            return table[row, self.lane]
        first = value.dtype.type(combine is np.multiply)
        return np.where(self.lane == 0, first, table[row, self.lane - 1])

    def ballot(self, vote):
        return self.reduce(np.bitwise_or, vote.astype(np.uint64) << self.lane.astype(np.uint64))

    def first_active(self):
        return self.reduce(arithmetic.minimum, self.lane)
