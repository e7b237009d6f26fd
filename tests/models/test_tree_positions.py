import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from models.network.tree_positions import TreePositions, forks_apart

PATHS = st.lists(st.integers(1, 3), max_size=6)


def padded(paths):
    depth = max(map(len, paths)) + 1
    return torch.tensor([[*path, *[0] * (depth - len(path))] for path in paths])


def closest_pair(paths):
    torch.manual_seed(0)
    return torch.pdist(TreePositions(32)(padded(paths)[None])[0]).min()


def test_five_hundred_children_each_have_a_position_of_their_own():
    assert closest_pair([[1, branch] for branch in range(1, 501)]) > 0.01


def test_every_level_of_a_deep_tree_has_a_position_of_its_own():
    assert closest_pair([[1] * depth + [2] for depth in range(100)]) > 1e-4


def test_padding_does_not_move_a_position():
    positions = TreePositions(8)
    assert torch.allclose(positions(torch.tensor([[[2, 5, 0]]])), positions(torch.tensor([[[2, 5, 0, 0, 0]]])))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(PATHS, PATHS)
def test_forks_are_counted_from_the_common_ancestor(one, other):
    shared = max(depth for depth in range(min(len(one), len(other)) + 1) if one[:depth] == other[:depth])
    assert [*map(int, forks_apart(*padded([one, other])))] == [len(one) - shared, len(other) - shared]
