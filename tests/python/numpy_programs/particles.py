"""Runs a Lennard-Jones fluid in a periodic box, and measures its structure."""

import numpy as np

rng = np.random.default_rng(3)
SIDE, DENSITY, STEP, CUTOFF = 4, 0.5, 0.002, 2.5
COUNT = SIDE**3
BOX = (COUNT / DENSITY) ** (1 / 3)


def lattice():
    ticks = (np.arange(SIDE) + 0.5) * BOX / SIDE
    return np.stack(np.meshgrid(ticks, ticks, ticks, indexing="ij"), axis=-1).reshape(-1, 3)


def separations(positions):
    offsets = positions[:, np.newaxis, :] - positions[np.newaxis, :, :]
    offsets -= BOX * np.round(offsets / BOX)
    squares = np.sum(offsets**2, axis=-1)
    np.fill_diagonal(squares, np.inf)
    return offsets, squares


def forces_and_energy(positions):
    offsets, squares = separations(positions)
    is_near = squares < CUTOFF**2
    sixth = np.where(is_near, squares**-3, 0.0)
    pull = 24 * sixth * (2 * sixth - 1) / squares
    at_cutoff = 4 * (CUTOFF**-12 - CUTOFF**-6)
    energy = np.triu(4 * sixth * (sixth - 1) - at_cutoff * is_near).sum()
    return np.einsum("ij,ijk->ik", pull, offsets), energy


positions = lattice() + rng.uniform(-0.05, 0.05, (COUNT, 3))
velocities = rng.normal(size=(COUNT, 3))
velocities -= velocities.mean(axis=0)
forces, _ = forces_and_energy(positions)

energies = []
for _ in range(40):
    velocities += 0.5 * STEP * forces
    positions = np.mod(positions + STEP * velocities, BOX)
    forces, potential = forces_and_energy(positions)
    velocities += 0.5 * STEP * forces
    energies.append(potential + 0.5 * np.vdot(velocities, velocities))
energies = np.array(energies)

distances = np.sqrt(separations(positions)[1])
counts, edges = np.histogram(distances[np.triu_indices(COUNT, 1)], bins=16, range=(0, BOX / 2))
shells = 4 / 3 * np.pi * np.diff(edges**3)
structure = 2 * counts / (COUNT * DENSITY * shells)
neighbours = np.argsort(distances, axis=1)[:, :6]
waves = 2 * np.pi / BOX * np.arange(1, 6)
scattering = np.abs(np.exp(1j * np.outer(waves, positions[:, 0])).sum(axis=1)) ** 2 / COUNT
spin = np.cross(positions - BOX / 2, velocities).sum(axis=0)

assert np.ptp(energies) < 0.05
assert np.allclose(velocities.sum(axis=0), 0)
assert scattering.argmax() == SIDE - 1
results = [energies, positions, structure, neighbours, scattering, spin]
