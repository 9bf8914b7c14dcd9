"""Pictures: bytes, short last axes, neighbours and transposes."""

from .definition import Array, Floats, Integers, Module, program


@program(lambda n: [Integers((n, n, 3), 256, "uint8")], n=4096, is_square=True, may_differ=0.01)
def grey(np: Module, picture: Array) -> Array:
    rgb = picture.astype(np.float32)
    return (0.299 * rgb[..., 0] + 0.587 * rgb[..., 1] + 0.114 * rgb[..., 2]).astype(np.uint8)


@program(lambda n: [Floats((n, n, 3), 0, 1)], n=1920, is_square=True)
def blur(np: Module, picture: Array) -> Array:
    weights = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]
    height, width, _ = picture.shape
    p = np.pad(picture, ((2, 2), (2, 2), (0, 0)), mode="edge")
    down = sum(w * p[i : i + height] for i, w in enumerate(weights))
    return sum(w * down[:, i : i + width] for i, w in enumerate(weights))


@program(lambda n: [Integers((n, n), 256, "uint8")], n=4096, is_square=True)
def sobel(np: Module, picture: Array) -> Array:
    p = picture.astype(np.float32) / 255
    across = p[:, 2:] - p[:, :-2]
    down = p[2:] - p[:-2]
    gx = across[:-2] + 2 * across[1:-1] + across[2:]
    gy = down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
    return np.sqrt(gx**2 + gy**2)


@program(lambda n: [Floats((n, 16, 64, 64))], n=256)
def max_pool(np: Module, x: Array) -> Array:
    batch, channels, height, width = x.shape
    return np.max(x.reshape(batch, channels, height // 2, 2, width // 2, 2), axis=(3, 5))


@program(
    lambda n: [Integers((n, n, 3), 256, "uint8"), Integers(256, 256, "uint8")],
    n=2560,
    is_square=True,
)
def lookup_table(np: Module, picture: Array, table: Array) -> Array:
    return np.take(table, picture)


@program(lambda n: [Floats((n, n))], n=4000, is_square=True)
def symmetrise(np: Module, x: Array) -> Array:
    return (x + x.T) / 2


@program(
    lambda n: [Integers((n, 224, 224, 3), 256, "uint8"), Floats(3, 0.4, 0.5), Floats(3, 0.2, 0.3)],
    n=104,
)
def channels_first(np: Module, pictures: Array, mean: Array, deviation: Array) -> Array:
    x = (pictures.astype(np.float32) / 255 - mean) / deviation
    return np.stack([x[..., channel] for channel in range(3)], axis=1)
