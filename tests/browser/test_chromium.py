"""Exported WGSL in headless Chromium, on SwiftShader. `make test-browser` runs these."""

import contextlib
import functools
import hashlib
import http.server
import itertools
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from export_support import EXAMPLES, SAMPLES, STAGES, random_launch, seeds_for_webgpu

import seengpu as sg
from seengpu._command import main

RANDOM_KERNELS = int(os.environ.get("RANDOM_KERNELS", "60"))
MOST_BUFFERS = 10  # that Chromium allows SwiftShader

FLAGS = [
    "--headless",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--no-proxy-server",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # which it demands of root
]


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@pytest.fixture
def site(tmp_path):
    folder = shutil.copytree(EXAMPLES / "webgpu", tmp_path / "site")
    for page in Path(__file__).parent.glob("*.html"):
        shutil.copy(page, folder)
    return folder


def visit(site, page):
    """Gives what the page reports."""
    handler = functools.partial(Handler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.reports = queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = ["chromium", *FLAGS, f"--user-data-dir={site.parent / 'profile'}"]
        command.append(f"http://127.0.0.1:{server.server_port}/{page}")
        with subprocess.Popen(command, start_new_session=True) as browser:
            try:
                return server.reports.get(timeout=120 + RANDOM_KERNELS)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()


def test_the_example_page(site):
    assert main(["build", str(site / "ripples.seen"), "--emit-wgsl", "-o", str(site)]) == 0
    pixels = np.zeros((300, 400), "uint32")
    with sg.using(backend="cpu"):
        sg.compile_file(site / "ripples.seen").draw(pixels, 0.06)
    assert len(np.unique(pixels)) > 200
    assert visit(site, "example.html") == {
        "said": f"SHA-256 of the pixels: {hashlib.sha256(pixels).hexdigest()}",
        "pixel": list(pixels[5, 7].tobytes()),
    }


def random_launches():
    for launch in map(random_launch, seeds_for_webgpu()):
        with contextlib.suppress(sg.CompileError):  # a ballot
            if launch.kernel.wgsl() and len(launch.interface["buffers"]) <= MOST_BUFFERS:
                yield launch


def as_data(launch):
    return {
        "code": launch.kernel.wgsl(),
        "kernel": launch.interface,
        "buffers": [array.tobytes().hex() for array in launch.buffers()],
        "fields": {name: value.tobytes().hex() for name, value in launch.fields().items()},
    }


def test_kernels_give_our_bits_and_stages_compile(site):
    launches = [make() for make in SAMPLES.values()]
    launches += itertools.islice(random_launches(), RANDOM_KERNELS)
    stages = [each.wgsl() for each in vars(sg.compile(STAGES)).values() if callable(each)]
    work = {"launches": list(map(as_data, launches)), "stages": stages}
    (site / "launches.json").write_text(json.dumps(work))
    report = visit(site, "launches.html")
    assert isinstance(report, dict), report
    assert report["messages"] == [[]] * 4
    failures = []
    for launch, result in zip(launches, report["results"], strict=True):
        try:
            assert isinstance(result, list), result
            launch.check(map(bytes.fromhex, result))
        except AssertionError as error:
            failures.append(f"{launch.kernel.name}, seed {launch.seed}: {error}")
    assert not failures, "\n".join(failures)
