"""Writes a layout block by block, and each block field by field.

It does not read the encoder, whose tokens see the blocks that are yet to be written.
"""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, normalize, one_hot, pad
from torch.nn.utils.rnn import pad_sequence

from models.tasks.fitting import fit
from models.tasks.layout.layouts import COLUMNS, MOST_BLOCKS, ROWS, Block, Layout, Role

VALUES = ROWS + 1
FIELDS = len(Block._fields)
_ROLE, _TOP, _LEFT, _BOTTOM, _RIGHT = range(FIELDS)
_WIDTH = 96
_KEY = 16
_END = Block(Role.END, 0, 0, 0, 0)


class LayoutWriter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.values = nn.Embedding(2 * FIELDS * VALUES, _WIDTH)
        self.context = nn.GRU(_WIDTH, _WIDTH, batch_first=True)
        self.fields = nn.Parameter(torch.zeros(FIELDS, _WIDTH))
        self.mix = nn.Sequential(nn.Dropout(0.25), nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Dropout(0.1))
        self.keys = nn.Linear(_WIDTH, _KEY)
        self.lags = nn.Parameter(torch.zeros(MOST_BLOCKS + 1))
        self.writers = nn.ModuleList(nn.Linear(_WIDTH, 2 * VALUES + _KEY + 4) for _ in range(FIELDS))
        nn.init.normal_(self.values.weight, std=0.15)

    def forward(self, blocks: Tensor) -> Tensor:
        """Maps [layouts, blocks, FIELDS] to each field's log probabilities, given all that comes before it."""
        before = pad(blocks, (0, 0, 1, -1))
        anchors = _anchors(blocks, before)
        steps = (blocks - anchors).clamp(0, VALUES - 1)
        slots = torch.arange(FIELDS) * VALUES
        fields = self.values(blocks + slots) + self.values(steps + slots + FIELDS * VALUES)
        earlier = pad(fields.sum(2), (0, 0, 1, -1))
        context = self.context(dropout(earlier, 0.2, self.training))[0] + earlier / 2
        states = self.mix(context[:, :, None] + fields.cumsum(2) - fields + self.fields)
        written = torch.stack([write(states[:, :, field]) for field, write in enumerate(self.writers)], 2)
        absolute, relative, queries, gates, caution = torch.split(written, [VALUES, VALUES, _KEY, 3, 1], -1)
        values = torch.arange(VALUES)
        scores = absolute + relative.gather(-1, (values - anchors[..., None]).clamp(min=0))
        # Real layouts repeat their edges and their sizes, so a field may point at an earlier block and copy either.
        lags = torch.arange(blocks.shape[1])[:, None] - torch.arange(blocks.shape[1])
        pointers = torch.einsum("bnfk,bmk->bfnm", queries, self.keys(fields.sum(2) + context)) / _KEY**0.5
        pointers = (pointers + 4 * self.lags[lags.clamp(min=0)]).masked_fill(lags <= 0, -1e4).softmax(-1) * (lags > 0)
        same_value, same_step = (
            torch.einsum("bfnm,bmfv->bnfv", pointers, one_hot(each, VALUES).float()) for each in (blocks, steps)
        )
        same_step = same_step.gather(-1, (values - anchors[..., None]).clamp(min=0))
        allowed = _allowed(blocks, before)
        fresh = scores.masked_fill(~allowed, -1e4).softmax(-1)
        probabilities = (torch.stack((fresh, same_value, same_step), -1) * gates.softmax(-1)[..., None, :]).sum(-1)
        probabilities = (probabilities + 1e-8) * allowed * (1 - _clashes(blocks, lags > 0) * caution.sigmoid())
        return torch.log(normalize(probabilities, p=1, dim=-1).clamp(min=1e-30))


def _anchors(blocks: Tensor, before: Tensor) -> Tensor:
    """Returns what each field is measured from: the last block, as far as order binds it, or its own near edge."""
    zero = torch.zeros_like(blocks[..., 0])
    in_row = before[..., _LEFT] * (before[..., _TOP] == blocks[..., _TOP])
    return torch.stack((zero, before[..., _TOP], in_row, blocks[..., _TOP], blocks[..., _LEFT]), -1)


def _clashes(blocks: Tensor, earlier: Tensor) -> Tensor:
    """Marks each left or right edge that would put a block on an earlier one."""
    _, top, left, bottom, right = blocks.unbind(-1)
    values = torch.arange(VALUES)
    beside = earlier & (bottom[:, None] > top[..., None])
    ahead = beside & (right[:, None] > left[..., None])
    starts_on = beside.float() @ ((left[..., None] <= values) & (values < right[..., None])).float()
    runs_into = ahead.float() @ (left[..., None] < values).float()
    none = torch.zeros_like(starts_on)
    return torch.stack((none, none, starts_on, none, runs_into), 2).clamp(max=1)


def _allowed(blocks: Tensor, before: Tensor) -> Tensor:
    lowest = _anchors(blocks, before) + torch.tensor((0, 0, 0, 1, 1))
    highest = torch.tensor((len(Role) - 1, ROWS - 1, COLUMNS - 1, ROWS, COLUMNS))
    values = torch.arange(VALUES)
    return (values >= lowest[..., None]) & (values <= highest[:, None])


def padded(layouts: Sequence[Layout]) -> tuple[Tensor, Tensor]:
    """Returns the blocks, each layout's followed by its end; and which fields are to be predicted."""
    blocks = pad_sequence([torch.tensor([*layout, _END]) for layout in layouts], batch_first=True)
    places, lengths = torch.arange(blocks.shape[1]), torch.tensor([len(layout) for layout in layouts])[:, None]
    asked = (places < lengths)[..., None].repeat(1, 1, FIELDS)
    asked[..., _ROLE] = (places <= lengths) & (places < MOST_BLOCKS)
    return blocks, asked


def nll(writer: nn.Module, layouts: Sequence[Layout]) -> Tensor:
    """Returns the negative log likelihood, in nats a block."""
    blocks, asked = padded(layouts)
    probabilities: Tensor = writer(blocks).gather(-1, blocks[..., None])[..., 0]
    return -probabilities[asked].sum() / sum(map(len, layouts))


class Frequencies(nn.Module):
    """The baseline: how often each role has each value in each field, among the values that are possible there."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        super().__init__()
        blocks, asked = padded(layouts)
        roles, steps = self._cells(blocks), blocks - _anchors(blocks, pad(blocks, (0, 0, 1, -1)))
        cells = roles[asked], torch.arange(FIELDS).expand_as(blocks)[asked], steps[asked]
        self.counts = torch.full((len(Role), FIELDS, VALUES), 0.5).index_put(cells, torch.ones(()), accumulate=True)

    def forward(self, blocks: Tensor) -> Tensor:
        before = pad(blocks, (0, 0, 1, -1))
        steps = (torch.arange(VALUES) - _anchors(blocks, before)[..., None]).clamp(min=0)
        counts = self.counts[self._cells(blocks), torch.arange(FIELDS)].gather(-1, steps)
        return counts.log().masked_fill(~_allowed(blocks, before), -1e4).log_softmax(-1)

    @staticmethod
    def _cells(blocks: Tensor) -> Tensor:
        return blocks[..., :1] * (torch.arange(FIELDS) != _ROLE)


def fit_writer(layouts: Sequence[Layout], steps: int = 1700) -> LayoutWriter:
    by_length = sorted(layouts, key=len)

    def loss(writer: LayoutWriter, random: Random) -> Tensor:
        # Layouts of about one length need little padding. Two such runs keep a batch varied.
        middles = [random.randrange(len(by_length)) for _ in range(2)]
        runs = [
            [by_length[(middle + random.randint(-150, 150)) % len(by_length)] for _ in range(8)] for middle in middles
        ]
        nats = [nll(writer, [_jittered(each, random) for each in run]) * sum(map(len, run)) for run in runs]
        return torch.stack(nats).mean() / MOST_BLOCKS  # a mean over blocks would favour short layouts

    return fit(LayoutWriter, loss, steps, learning_rate=6e-3)


def _jittered(layout: Layout, random: Random) -> Layout:
    """Shifts a layout and sometimes drops a block, so that a thousand layouts are not learned by heart."""
    room = -layout[0].top, ROWS - max(block.bottom for block in layout)
    shift = min(max(random.choice((-2, -1, 0, 0, 0, 1, 2)), room[0]), room[1])
    moved = [block._replace(top=block.top + shift, bottom=block.bottom + shift) for block in layout]
    return [block for place, block in enumerate(moved) if not place or random.random() > 0.03]


@torch.no_grad()
def complete(writer: nn.Module, start: Layout, count: int, seed: int, temperature: float) -> list[Layout]:
    """Samples `count` layouts that begin with `start`."""
    generator = torch.Generator().manual_seed(seed)
    blocks = torch.tensor([*start, *[_END] * (MOST_BLOCKS - len(start))]).repeat(count, 1, 1)
    writing = torch.arange(count)
    for place in range(len(start), MOST_BLOCKS):
        for field in range(FIELDS):
            probabilities = (writer(blocks[writing, : place + 1])[:, place, field] / temperature).softmax(-1)
            blocks[writing, place, field] = torch.multinomial(probabilities, 1, generator=generator)[:, 0]
            writing = writing[blocks[writing, place, _ROLE] != Role.END]
            if not len(writing):
                return _layouts(blocks)
    return _layouts(blocks)


def _layouts(blocks: Tensor) -> list[Layout]:
    return [[Block(*fields) for fields in layout if fields[_ROLE] != Role.END] for layout in blocks.tolist()]
