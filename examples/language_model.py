"""Continues a text with distilgpt2. Every machine gives the same tokens, from the same bits.

The model is Hugging Face's distillation of OpenAI's GPT-2, under the Apache License 2.0.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import seengpu.numpy as np

HEAD_WIDTH = 64
Weights = dict[str, np.ndarray]


def linear(weights: Weights, name: str, x: np.ndarray) -> np.ndarray:
    return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def layer_norm(weights: Weights, name: str, x: np.ndarray) -> np.ndarray:
    centred = x - x.mean(axis=-1, keepdims=True)
    spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
    return centred / spread * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def gelu(x: np.ndarray) -> np.ndarray:
    return 0.5 * x * (1 + np.tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)))


def attend(projected: np.ndarray, cache: np.ndarray, start: int) -> np.ndarray:
    """`cache` has room for the keys and values of the whole text, so no shape ever changes."""
    batch, count, _ = projected.shape
    parts = projected.reshape(batch, count, 3, -1, HEAD_WIDTH).transpose(2, 0, 3, 1, 4)
    cache[:, :, :, start : start + count] = parts[1:]
    is_seen = np.arange(cache.shape[3]) <= np.arange(start, start + count)[:, None]
    scores = np.where(is_seen, parts[0] @ cache[0].mT / HEAD_WIDTH**0.5, -np.inf)
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    mixed = (shares / shares.sum(axis=-1, keepdims=True)) @ cache[1]
    return mixed.transpose(0, 2, 1, 3).reshape(batch, count, -1)


def logits(
    weights: Weights, tokens: np.ndarray, caches: list[np.ndarray], start: int
) -> np.ndarray:
    """Of the token that follows each row of `tokens`, which stand from `start` on."""
    x = weights["wte.weight"][tokens] + weights["wpe.weight"][start : start + tokens.shape[1]]
    for number, cache in enumerate(caches):
        h = f"h.{number}"
        projected = linear(weights, f"{h}.attn.c_attn", layer_norm(weights, f"{h}.ln_1", x))
        x = x + linear(weights, f"{h}.attn.c_proj", attend(projected, cache, start))
        hidden = gelu(linear(weights, f"{h}.mlp.c_fc", layer_norm(weights, f"{h}.ln_2", x)))
        x = x + linear(weights, f"{h}.mlp.c_proj", hidden)
    return layer_norm(weights, "ln_f", x[:, -1]) @ weights["wte.weight"].T


def decode(weights: Weights, prompts: list[list[int]], count: int) -> Iterator[np.ndarray]:
    """The logits of each step, whose likeliest tokens go on. The prompts have one length."""
    tokens, start = np.asarray(prompts), 0
    layers = sum(name.endswith("ln_1.weight") for name in weights)
    heads = weights["wte.weight"].shape[1] // HEAD_WIDTH
    shape = 2, len(prompts), heads, tokens.shape[1] + count, HEAD_WIDTH
    caches = [np.zeros(shape, np.float32) for _ in range(layers)]
    for _ in range(count):
        yield (latest := logits(weights, tokens, caches, start))
        tokens, start = latest.argmax(axis=-1, keepdims=True), start + tokens.shape[1]


def find(name: str, folder: Path | None) -> str:
    from huggingface_hub import hf_hub_download

    return str(folder / name) if folder else hf_hub_download("distilbert/distilgpt2", name)


def load_weights(folder: Path | None) -> Weights:
    from safetensors.numpy import load_file

    published = load_file(find("model.safetensors", folder)).items()
    return {name.removeprefix("transformer."): np.asarray(values) for name, values in published}


def main() -> None:
    from tokenizers import Tokenizer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt", nargs="?", default="The best way to learn a language is")
    parser.add_argument("--tokens", type=int, default=30, help="how many to add")
    parser.add_argument("--model", type=Path, help="a folder, in place of the model hub")
    options = parser.parse_args()
    tokenizer = Tokenizer.from_file(find("tokenizer.json", options.model)).compile()
    weights, text = load_weights(options.model), tokenizer.encode(options.prompt).ids
    longest = len(weights["wpe.weight"])
    if not text or options.tokens < 0 or len(text) + options.tokens > longest:
        parser.error(f"the model needs a prompt, and takes at most {longest} tokens in all")
    added = [int(step[0].argmax()) for step in decode(weights, [text], options.tokens)]
    print(tokenizer.decode(text + added))


if __name__ == "__main__":
    main()
