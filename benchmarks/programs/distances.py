"""Every point against every other, by broadcasting."""

from .definition import Array, Floats, Module, program


@program(lambda n: [Floats((n, 3)), Floats((n, 3))], n=3000, is_square=True)
def pairwise(np: Module, a: Array, b: Array) -> Array:
    return np.sqrt(((a[:, None, :] - b[None, :, :]) ** 2).sum(axis=-1))


@program(lambda n: [Floats((n, 8)), Floats((16, 8))], n=1 << 18, may_differ=0.002)
def nearest_centre(np: Module, points: Array, centres: Array) -> Array:
    """The assignment step of k-means."""
    squared = ((points[:, None, :] - centres) ** 2).sum(axis=2)
    return squared.argmin(axis=1), np.min(squared, axis=1).sum()


@program(lambda n: [Floats(n, 0.5, 1), Floats(n, -0.5, 0.5)], n=3000, is_square=True)
def haversine(np: Module, latitude: Array, longitude: Array) -> Array:
    north = np.sin((latitude[:, None] - latitude) / 2) ** 2
    east = np.sin((longitude[:, None] - longitude) / 2) ** 2
    return (
        2 * 6371 * np.arcsin(np.sqrt(north + np.cos(latitude)[:, None] * np.cos(latitude) * east))
    )


@program(lambda n: [Floats((n, 300)), Floats((n, 300))], n=50_000)
def cosine(np: Module, a: Array, b: Array) -> Array:
    return (a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))


@program(lambda n: [Floats(n), Floats(n)], n=6000, is_square=True)
def kernel_density(np: Module, places: Array, samples: Array) -> Array:
    width = 0.1
    z = (places[:, None] - samples) / width
    return np.exp(-0.5 * z**2).mean(axis=1) / (width * 2.5066283)
