"""Bend one cloud of points onto others, and measure what still differs and how much bending it took."""

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Points

P = dict(near=0.3, dirw=0.35, offw=1.5, cohw=0.3, reach=0.6, stiff=3.0, its=5, bend=0.15, cap=1.0, aff=1.0, dens=0.12, soft=0.05, power=1.0, el=0.02, dpow=1.0, desc=0.3, up=0.0, vote=0.4, poses=2, along=0.5, fin=1.0)
Singles = NDArray[np.float32]


def _squares(one: Singles, other: Singles) -> Singles:
    """Squared distances between the rows of (shape, point, feature) arrays."""
    squares: Singles = one @ (-2 * other.transpose(0, 2, 1))
    squares += (one**2).sum(axis=2)[:, :, None]
    squares += (other**2).sum(axis=2)[:, None, :]
    return squares


def _real(*features: Points) -> Singles:
    return np.stack(features, axis=2).astype(np.complex64).view(np.float32)


def _context(points, tangents):
    sq = _squares(_real(points), _real(points))
    d2 = tangents**2
    same = np.exp(-(sq + _squares(_real(d2 * .15), _real(d2 * .15))) / (2 * P["dens"] ** 2))
    weight = same.sum(axis=2) ** -P["dpow"]
    weight /= weight.sum(axis=1, keepdims=True)
    k = np.exp(-sq / (2 * P["near"] ** 2)) * weight[:, None, :]
    k /= k.sum(axis=2, keepdims=True)
    m = (k @ _real(points, d2)).view(np.complex64)
    return weight, (m[..., 0] - points) * P["offw"], m[..., 1] * P["cohw"]


def misfit(points: Points, tangents: Points, targets: Points, target_tangents: Points) -> Floats:
    n = points.shape[1]
    w, off, coh = _context(points, tangents)
    tw, toff, tcoh = _context(targets, target_tangents)
    T = _real(targets, target_tangents**2 * P["dirw"], toff, tcoh)
    Q = _real(points, tangents**2 * P["dirw"], off, coh)
    z = points[0]
    sq = np.abs(z[:, None] - z) ** 2
    G = np.exp(-sq / (2 * P["reach"] ** 2)) + P["aff"] * (1 + (z[:, None] * z.conj()).real)
    W = w[0] * n
    inv = np.linalg.inv(G + np.diag(P["stiff"] / W))
    S = (G @ inv).astype(np.float32)
    home = Q[..., :2].copy()
    for it in range(P["its"]):
        c = _squares(Q, T)
        k = 1 / (P["soft"] + c); k *= k; k *= k
        f = k / k.sum(axis=2, keepdims=True) * w[:, :, None]
        b = k / k.sum(axis=1, keepdims=True) * tw[:, None, :]
        k = f + b
        pull = (k @ T[..., :2] - k.sum(axis=2)[..., None] * Q[..., :2]) / (2 * w[..., None])
        want = Q[..., :2] + pull - home
        move = S @ want
        Q[..., :2] = home + move
    energy = ((inv @ want) * move).sum(axis=(1, 2))
    if P["fin"]:
        D = (-(z[:, None] - z) * np.exp(-sq / (2 * P["reach"] ** 2)) / P["reach"] ** 2 + P["aff"] * z[None, :])
        D = (D * tangents[0].conj()[:, None]).real @ inv
        t = tangents + (D @ want).astype(np.float32).view(np.complex64)[..., 0]
        t /= np.abs(t)
        p = Q[..., 0] + 1j * Q[..., 1]
        _, off, coh = _context(p, t)
        Q = _real(p, t**2 * P["dirw"], off, coh)
    c = _squares(Q, T)
    f, b = np.maximum(c.min(axis=2), 0), np.maximum(c.min(axis=1), 0)
    f, b = (f / (1 + f / P["cap"])) ** P["power"], (b / (1 + b / P["cap"])) ** P["power"]
    return ((f * w).sum(axis=1) + (b * tw).sum(axis=1)) ** (1 / P["power"]) + P["bend"] * energy
