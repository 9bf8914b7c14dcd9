"""Timing the launches of a block."""

import time

import pytest

import seengpu as sg

SPIN = """@compute fun spin(x: Buffer<UInt>, rounds: Int) {
    var v = x[global_invocation_id.x]
    for k in 0..rounds { v = v * v + 1 }
    x[global_invocation_id.x] = v
}"""


@pytest.fixture(scope="module")
def spin():
    return sg.compile(SPIN).spin


def test_rows_are_the_reports_with_times(spin):
    x = sg.zeros(4096, "uint32").eval()
    sg.report(clear=True)
    start = time.perf_counter()
    with sg.profile() as p:
        for rounds in (1, 1, 1, 20_000):
            spin(x, rounds)
    elapsed = time.perf_counter() - start
    *short, long = seconds = [row["seconds"] for row in p.rows]
    assert [{k: v for k, v in row.items() if k != "seconds"} for row in p.rows] == sg.report()
    assert 0 <= min(short) < long
    assert sum(seconds) < elapsed


def test_it_prints_as_a_table(spin):
    x = sg.zeros(100, "uint32").eval()
    with sg.profile() as p:
        spin(x, 1000)
    (row,) = p.rows
    heading, line, total = (line.split(maxsplit=4) for line in str(p).splitlines())
    assert heading == ["op", "backend", "length", "ms", "reason"]
    assert line[:3] + line[4:] == ["spin", row["backend"], "100", row["reason"]]
    assert float(line[3]) == pytest.approx(row["seconds"] * 1e3, abs=1e-3)
    assert total == ["total", line[3]]


def test_it_keeps_more_rows_than_the_report_and_each_run_of_a_graph():
    x = sg.zeros(8, "int32").eval()
    graph = sg.graph(lambda: x.map_inplace(sg.Add(1)))
    with sg.profile() as p:
        graph.run(600)
    assert len(p.rows) == 600
    assert all(row["seconds"] >= 0 for row in p.rows)
    graph.run()
    assert x.tolist() == [601] * 8


def test_profiles_nest_and_survive_errors(spin):
    x = sg.zeros(8, "uint32").eval()
    with pytest.raises(KeyError), sg.profile() as outer:
        spin(x, 1)
        with sg.profile() as inner:
            spin.launch(4, x, 1)
        raise KeyError
    spin(x, 1)
    assert [[row["length"] for row in p.rows] for p in (outer, inner)] == [[8, 4], [4]]


def test_a_function_that_ran_on_the_host_has_no_time():
    with sg.profile() as p:
        sg.upload([1, 2]).map(lambda v: len(str(v)))
    assert [(row["backend"], row["seconds"]) for row in p.rows] == [("host", None)]
    assert str(p).splitlines()[1].split()[3] == "-"


@pytest.mark.once
def test_an_open_profile_has_no_rows_yet():
    with sg.profile() as p, pytest.raises(ValueError, match="until its block has ended"):
        _ = p.rows
    assert p.rows == []
