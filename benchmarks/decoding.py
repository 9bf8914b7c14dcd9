"""Decoding with examples/language_model.py, on seeded weights of distilgpt2's shapes.

NumPy runs the example's own code. PyTorch runs it as written with its own layers, eagerly.
"""

import runpy
from pathlib import Path
from typing import Any

import numpy as np
from algorithms import BLAS
from harness import Way, compare, is_installed, with_settings

import seengpu.numpy

EXAMPLE = Path(__file__).parents[1] / "examples/language_model.py"
WIDTH, LAYERS, HEADS, WORDS, PLACES = 768, 6, 12, 50257, 1024
PROMPT, COUNT = list(range(100, 108)), 32


def _seeded_weights() -> dict[str, Any]:
    shapes: dict[str, tuple[int, ...]] = {"wte": (WORDS, WIDTH), "wpe": (PLACES, WIDTH)}
    shapes["ln_f"] = (WIDTH,)
    for h in (f"h.{number}" for number in range(LAYERS)):
        shapes |= {f"{h}.ln_1": (WIDTH,), f"{h}.ln_2": (WIDTH,)}
        shapes |= {f"{h}.attn.c_attn": (WIDTH, 3 * WIDTH), f"{h}.attn.c_proj": (WIDTH, WIDTH)}
        shapes |= {f"{h}.mlp.c_fc": (WIDTH, 4 * WIDTH), f"{h}.mlp.c_proj": (4 * WIDTH, WIDTH)}
    random, weights = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = random.standard_normal(shape, np.float32) / 20 + ("ln" in name)
        weights[f"{name}.bias"] = random.standard_normal(shape[-1], np.float32) / 20
    return weights


def _example_on(module: Any, weights: dict[str, Any]) -> Any:
    """Gives a function that decodes, reading each token, and gives the last logits."""
    decode = runpy.run_path(str(EXAMPLE))["decode"]
    decode.__globals__["np"] = module
    own = {name: module.asarray(values) for name, values in weights.items()}

    def run() -> Any:
        for logits in decode(own, [PROMPT], COUNT):
            int(logits[0].argmax())
        return logits

    return run


def _torch_way(weights: dict[str, Any]) -> Way:
    import torch
    from torch.nn import functional

    own = {name: torch.from_numpy(values).cuda() for name, values in weights.items()}

    def linear(name: str, x: Any) -> Any:
        return torch.addmm(own[f"{name}.bias"], x, own[f"{name}.weight"])

    def norm(name: str, x: Any) -> Any:
        return functional.layer_norm(x, (WIDTH,), own[f"{name}.weight"], own[f"{name}.bias"])

    def step(tokens: Any, caches: Any, start: int) -> Any:
        end = start + len(tokens)
        x = own["wte.weight"][tokens] + own["wpe.weight"][start:end]
        for number, cache in enumerate(caches):
            h = f"h.{number}"
            projected = linear(f"{h}.attn.c_attn", norm(f"{h}.ln_1", x))
            parts = projected.view(1, len(tokens), 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            cache[:, :, :, start:end] = parts[1:]
            mixed = functional.scaled_dot_product_attention(
                parts[0], *cache[:, :, :, :end], is_causal=not start
            )
            x = x + linear(f"{h}.attn.c_proj", mixed.transpose(1, 2).reshape(-1, WIDTH))
            hidden = linear(f"{h}.mlp.c_fc", norm(f"{h}.ln_2", x))
            x = x + linear(f"{h}.mlp.c_proj", functional.gelu(hidden, approximate="tanh"))
        return norm("ln_f", x[-1:]) @ own["wte.weight"].T

    @torch.inference_mode()
    def run() -> Any:
        shape = LAYERS, 2, 1, HEADS, len(PROMPT) + COUNT, WIDTH // HEADS
        caches = torch.zeros(shape, device="cuda").unbind()
        tokens, start = torch.tensor(PROMPT, device="cuda"), 0
        for _ in range(COUNT):
            logits = step(tokens, caches, start)
            tokens, start = logits.argmax(-1), start + len(tokens)
            int(tokens)
        return logits

    return Way("PyTorch", run, lambda tensor: tensor.cpu().numpy())


def _race(ways: list[Way], weights: dict[str, Any]) -> None:
    title = f"decoding {COUNT} tokens after {len(PROMPT)}"
    compare(title, ways, _example_on(np, weights)(), 1e-4, by_norm=True)


def on_cpu() -> None:
    weights = _seeded_weights()
    peer = Way("NumPy", _example_on(np, weights), cools=BLAS.cools)
    _race([Way("seengpu", _example_on(seengpu.numpy, weights)), peer], weights)


def on_gpu() -> None:
    weights = _seeded_weights()
    ours = _example_on(seengpu.numpy, weights)
    on_the_cpu = with_settings(_example_on(seengpu.numpy, weights), backend="cpu")
    if ours().tobytes() != on_the_cpu().tobytes():
        raise SystemExit("the GPU's logits do not have the CPU's bits")
    print("the GPU's logits have the CPU's bits")
    peers = [_torch_way(weights)] if is_installed("torch") else []
    _race([Way("seengpu", ours), *peers], weights)
