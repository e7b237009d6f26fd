"""UIBert's five pretraining tasks. One modality of each screen is spoiled: swapped in a fake, masked in a real one."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from a11y_assist.inference.features import Kind
from a11y_assist.screen import Widget
from models.network.rows import pick
from models.network.uibert import Arrays, UIBert
from models.training.glyphs import mean_loss

_SPOILED_SHARE = 0.15
_SWAPPED_WEIGHT = 2.0
_NEAREST_PICTURES = 4
_MODALITIES = (Kind.IMG, Kind.OCR, Kind.VH)


class PretrainingTasks(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.real_screen, self.swapped_token = nn.Linear(width, 1), nn.Linear(width, 1)
        self.picture, self.wording = nn.Linear(width, width), nn.Linear(width, width)
        self.widget = nn.Linear(width, len(Widget))

    def forward(self, network: UIBert, batch: Arrays, glyphs: Tensor) -> dict[str, Tensor]:
        """Computes each task's loss. The paper's loss is their sum."""
        kinds = batch["kinds"]
        spoiled = _choose_tokens(kinds)
        fake = torch.arange(len(kinds), device=kinds.device) % 2 == 1
        swapped, asked = spoiled & fake[:, None], spoiled & ~fake[:, None]
        # Fakes get masks too, with no question on them, or the masks alone would tell which screens are real.
        masked = asked | (_choose_tokens(kinds) & fake[:, None] & ~swapped)
        contents = network.contents(batch, glyphs, network.text_encoder(batch["pieces"]))
        # A masked OCR token keeps most of its word pieces; any other keeps nothing.
        gapped = network.contents(batch, glyphs, network.text_encoder(_hide_pieces(batch["pieces"])))
        shown = torch.where(masked[..., None], gapped * (kinds == Kind.OCR)[..., None], contents)
        shown = torch.where(swapped[..., None], _from_other_screens(contents, kinds), shown)
        fused = network.fuse(batch, network.embed(batch, kinds.masked_fill(masked, Kind.MASK), shown))

        judged = (fake[:, None] & (kinds >= Kind.IMG) & ~masked) * (1 + (_SWAPPED_WEIGHT - 1) * swapped)
        misjudged = F.binary_cross_entropy_with_logits(
            self.swapped_token(fused)[..., 0].float(), swapped.float(), reduction="none"
        )
        views = asked & (kinds == Kind.VH)
        return {
            "RUI": F.binary_cross_entropy_with_logits(self.real_screen(fused[:, 0])[:, 0].float(), (~fake).float()),
            "RCP": (misjudged * judged).sum() / judged.sum().clamp(min=1),
            "MIP": self._picture_loss(batch, fused, contents, asked & (kinds == Kind.IMG)),
            "MOG": self._wording_loss(network, batch, fused, asked & (kinds == Kind.OCR)),
            "MVG": self._wording_loss(network, batch, fused, views)
            + mean_loss(self.widget(fused).flatten(0, 1), (batch["widgets"] * views - 1).flatten()),
        }

    def _picture_loss(self, batch: Arrays, fused: Tensor, contents: Tensor, masked: Tensor) -> Tensor:
        """Computes softmax NCE: a masked picture's own content against that of the pictures nearest to it."""
        chosen, real = _some_of(masked)
        rows, columns = chosen // masked.shape[1], chosen % masked.shape[1]
        boxes, slots = batch["boxes"], batch["crop_slots"]
        distances = (boxes[rows, :, :4] - boxes[rows, columns, None, :4]).abs().sum(-1)
        rivals = (slots[rows] > 0) & (slots[rows] != slots[rows, columns, None])
        count = min(_NEAREST_PICTURES, distances.shape[1])
        far, nearest = distances.masked_fill(~rivals, torch.inf).topk(count, largest=False)
        candidates = pick(
            contents.flatten(0, 1), rows[:, None] * masked.shape[1] + torch.cat((columns[:, None], nearest), 1)
        )
        scores = (candidates @ self.picture(pick(fused.flatten(0, 1), chosen))[..., None])[..., 0] * fused.shape[
            -1
        ] ** -0.5
        return mean_loss(scores.masked_fill(F.pad(far.isinf(), (1, 0)), -1e4), real.long() - 1)

    def _wording_loss(self, network: UIBert, batch: Arrays, fused: Tensor, masked: Tensor) -> Tensor:
        chosen, real = _some_of(masked & (batch["token_words"][..., 0] >= 0))
        context = self.wording(pick(fused.flatten(0, 1), chosen))
        words = pick(batch["token_words"].flatten(0, 1), chosen).masked_fill(~real[:, None], -1)
        likelihood = network.decoder.log_likelihood(context, context[:, None] * 0, words[:, :1] * 0, words)
        return -likelihood.sum() / (words >= 0).sum().clamp(min=1)


def _some_of(wanted: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the indices of wanted tokens in a list of fixed length, which is never empty, and which entries are
    real.
    """
    found, indices = wanted.flatten().float().topk(2 * len(wanted))
    return indices, found > 0


def _choose_tokens(kinds: Tensor) -> Tensor:
    """Picks 15%, and at least one, of the tokens of one modality of each screen."""
    members = torch.stack([kinds == kind for kind in _MODALITIES], 1)
    modality = (members.any(-1) * (1 + torch.rand(members.shape[:2], device=kinds.device))).argmax(1)
    eligible = members[torch.arange(len(kinds), device=kinds.device), modality]
    order = torch.rand(kinds.shape, device=kinds.device).masked_fill(~eligible, 2).argsort(1).argsort(1)
    return eligible & (order < (_SPOILED_SHARE * eligible.sum(1, keepdim=True)).ceil())


def _hide_pieces(pieces: Tensor) -> Tensor:
    present = pieces > 0
    order = torch.rand(pieces.shape, device=pieces.device).masked_fill(~present, 2).argsort(1).argsort(1)
    return pieces.masked_fill(order < (_SPOILED_SHARE * present.sum(1, keepdim=True)).ceil(), 0)


def _from_other_screens(contents: Tensor, kinds: Tensor) -> Tensor:
    """Draws, for every token, the content of a token of its kind on one of the real screens."""
    donors = contents
    for kind in _MODALITIES:
        offered = (kinds[::2] == kind).flatten()
        draws = (torch.rand(kinds.shape, device=kinds.device) * offered.sum()).long().clamp(max=len(offered) - 1)
        drawn = pick(contents[::2].flatten(0, 1), offered.long().argsort(descending=True, stable=True)[draws])
        donors = torch.where((kinds == kind)[..., None], drawn, donors)
    return donors
