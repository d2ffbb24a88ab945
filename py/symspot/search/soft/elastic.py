"""Bend one cloud of points onto others, and measure what still differs and how much bending it took."""

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Points

P = dict(near=0.36, dirw=0.35, offw=2.5, cohw=0.3, reach=0.6, stiff=3.0, its=5, bend=0.15, cap=1.0, aff=1.0, dens=0.12, soft=0.05, power=1.0, el=0.02, dpow=1.0, desc=0.3, up=0.0, vote=0.4, poses=2, along=1.0, ray=0.0, rayw=0.2, ot=0.0, sal=0.0, mass=0.0, far=0.0, curv=0.0, eps=0.05, rho=0.8, tot=0.5, refit=1, net=0.3, ela=1, flips=[0,7], tpen=0.03)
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
    points, tangents = points.astype(np.complex64), tangents.astype(np.complex64)
    sq = _squares(_real(points), _real(points))
    d2 = tangents**2
    dd = _squares(_real(d2), _real(d2))
    local = (points[:, None, :] - points[:, :, None]) * tangents.conj()[:, :, None]
    al, ac = local.real.copy(), local.imag.copy()
    same = np.exp(-(al**2 + (ac/P["along"])**2 + dd * .0225) / (2 * P["dens"] ** 2))
    weight = same.sum(axis=2) ** -P["dpow"]
    span = weight.sum(axis=1, keepdims=True)
    weight /= span
    k = np.exp(-sq / (2 * P["near"] ** 2)) * weight[:, None, :]
    mass = k.sum(axis=2)
    m = (k @ _real(points, d2) / mass[..., None]).view(np.complex64)
    F = [points, d2 * P["dirw"], (m[..., 0] - points) * P["offw"], m[..., 1] * P["cohw"]]
    if P["mass"]: F.append(P["mass"] * np.log(mass * span))
    if P["ray"]:
        r = np.exp(-al**2 / (2 * P["rayw"] ** 2)) * np.sqrt(np.maximum(1 - dd / 4, 0)) * (weight * span * P["dens"] / P["rayw"])[:, None, :]
        g = np.clip(ac / 0.12, -1, 1) ** 3
        left, right = np.sqrt(.3 + (r * np.maximum(g, 0)).sum(axis=2)), np.sqrt(.3 + (r * np.maximum(-g, 0)).sum(axis=2))
        F += [P["ray"] * 1j * tangents * (left - right), P["ray"] * P["tot"] * (left + right)]
    if P["curv"]:
        r = np.exp(-al**2 / (2 * .45 ** 2) - ac**2 / (2 * .15**2) - dd / 2) * weight[:, None, :]
        tot = r.sum(axis=2)
        F += [P["curv"] * tangents * ((r * al).sum(axis=2) + 4j * (r * ac).sum(axis=2)) / tot]
    if P["sal"]:
        weight = weight * (1 + P["sal"] * (1 - np.abs(m[..., 1])))
        weight /= weight.sum(axis=1, keepdims=True)
    return weight, _real(*F)


def misfit(points: Points, tangents: Points, targets: Points, target_tangents: Points) -> Floats:
    n = points.shape[1]
    w, Q = _context(points[:1], tangents[:1])
    Q = np.repeat(Q, len(points), 0)
    tw, T = _context(targets, target_tangents)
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
    if P["refit"]:
        D = (-(z[:, None] - z) * np.exp(-sq / (2 * P["reach"] ** 2)) / P["reach"] ** 2 + P["aff"] * z[None, :])
        D = (D * tangents[0].conj()[:, None]).real @ inv
        t = tangents + (D @ want).astype(np.float32).view(np.complex64)[..., 0]
        t /= np.abs(t)
        if P["refit"] == 1: _, Q = _context(Q[..., 0] + 1j * Q[..., 1], t)
        else: Q[..., 2:4] = _real(t**2 * P["dirw"])
    c = np.maximum(_squares(Q, T), 0)
    c = c / (1 + c / P["cap"])
    f, b = c.min(axis=2) ** P["power"], c.min(axis=1) ** P["power"]
    out = ((f * w).sum(axis=1) + (b * tw).sum(axis=1)) ** (1 / P["power"])
    if P["ot"]:
        K = np.exp(-c / P["eps"]) + 1e-20; v = np.ones_like(tw); w = np.broadcast_to(w, tw.shape)
        for _ in range(10):
            u = (K @ (v * tw)[..., None])[..., 0] ** -P["rho"]
            v = ((u * w)[:, None, :] @ K)[:, 0] ** -P["rho"]
        lam = P["eps"] * P["rho"] / (1 - P["rho"]); ex = (1 - P["rho"]) / P["rho"]
        o = lam * ((w * (1 - u ** -ex)).sum(axis=1) + (tw * (1 - v ** -ex)).sum(axis=1))
        out = out * (1 - P["ot"]) + 2 * P["ot"] * o
    return out + P["bend"] * energy
