"""A fully connected network with ReLU between its layers, and backpropagation: Sutton & Barto (2018), section 9.7.

Every layer's units end with one more that is always 1, so the last row of a layer's weights is its bias. All the
weights lie in one flat array, θ, and `layer` gives a layer's part of it as a matrix.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridsim.jit import jitable
from gridsim.simd import Singles, as_matrix, each, matmul
from gridsim.world.transitions import Counts


class Network(NamedTuple):
    """A network's shape, and room to work on a batch. The weights are not in it."""

    sizes: Counts
    """The units of each layer, from the inputs to the outputs."""
    starts: Counts
    """Where each layer's weights begin in θ."""
    h: Singles
    """[layer, ...]: what its units gave in the last pass."""
    delta: Singles
    """[layer, ...]: the loss's slope with respect to each unit's sum."""
    transposed: Singles


@jitable
def forward(net: Network, theta: Singles, rows: int) -> Singles:
    """From the first `rows` of the inputs, which are layer 0 of `net.h`, to the outputs."""
    last = len(net.sizes) - 1
    for i in range(last):
        h = units(net, net.h, i + 1, rows)
        matmul(units(net, net.h, i, rows), layer(net, theta, i), h[:, :-1])
        if i + 1 < last:
            z = net.h[i + 1]
            for j in each(h.size):
                z[j] *= np.float32(z[j] > 0)
    return units(net, net.h, last, rows)


@jitable
def backward(net: Network, theta: Singles, rows: int, gradient: Singles) -> None:
    """After `forward`: from the slope at the outputs, the last layer of `net.delta`, to the slope for each weight."""
    for i in range(len(net.sizes) - 2, -1, -1):
        h, delta = units(net, net.h, i, rows), units(net, net.delta, i + 1, rows)[:, :-1]
        matmul(h.T, delta, layer(net, gradient, i))
        if i > 0:
            matmul(delta, _transpose(layer(net, theta, i)[:-1], net.transposed), units(net, net.delta, i, rows)[:, :-1])
            slope, z = net.delta[i], net.h[i]
            for j in each(h.size):
                slope[j] *= np.float32(z[j] > 0)


@jitable
def layer(net: Network, theta: Singles, i: int) -> Singles:
    """[unit of layer i, unit of layer i + 1]"""
    return as_matrix(theta, net.starts[i], net.sizes[i] + 1, net.sizes[i + 1])


@jitable
def units(net: Network, of: Singles, i: int, rows: int) -> Singles:
    """[row of the batch, unit of layer i]"""
    return as_matrix(of[i], 0, rows, net.sizes[i] + 1)


@jitable
def _transpose(W: Singles, room: Singles) -> Singles:
    result = as_matrix(room, 0, W.shape[1], W.shape[0])
    for i in range(W.shape[1]):
        for j in each(W.shape[0]):
            result[i, j] = W[j, i]
    return result


def weight_counts(sizes: Sequence[int]) -> list[int]:
    return [(inputs + 1) * outputs for inputs, outputs in itertools.pairwise(sizes)]


def new_network(sizes: Sequence[int], rows: int) -> Network:
    """With room for a batch of that many rows."""
    h, starts = np.ones((len(sizes), rows * (max(sizes) + 1)), np.float32), np.cumsum([0, *weight_counts(sizes)])
    room = np.zeros(max(sizes[1:]) ** 2, np.float32)
    return Network(np.array(sizes, np.int64), starts.astype(np.int64), h, np.zeros(h.shape, np.float32), room)


def first_weights(net: Network, seed: int) -> Singles:
    """At random, scaled as in He et al. (2015). The last layer's are 0, so that every Q-value starts at 0."""
    theta, random = np.zeros(net.starts[-1], np.float32), np.random.RandomState(np.random.PCG64(seed))
    for i in range(len(net.sizes) - 2):
        W, bound = layer(net, theta, i), math.sqrt(6 / (net.sizes[i] + 1))
        W[:] = random.uniform(-bound, bound, W.shape)
    return theta
