"""A linear-chain conditional random field over batches, with forbidden transitions."""

import torch
from torch import Tensor, nn

FORBIDDEN = -1e4  # finite, so that no gradient is NaN


class Crf(nn.Module):
    """Scores paths of tags. Emissions are [batch, token, tag]; `lengths`, each at least 1, say where padding starts."""

    penalties: Tensor

    def __init__(self, allowed: Tensor) -> None:
        """`allowed[a, b]` is whether b may follow a. Its last row and column stand for the start and the end."""
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(allowed.shape))
        self.register_buffer("penalties", ~allowed * FORBIDDEN, persistent=False)

    def log_likelihood(self, emissions: Tensor, lengths: Tensor, tags: Tensor) -> Tensor:
        """The tags are [batch, token] or, for several paths through each row, [path, batch, token]."""
        scores, moves, real = self._potentials(emissions, lengths)
        path = (scores.expand(*tags.shape, -1).gather(-1, tags[..., None])[..., 0] * real).sum(-1)
        path = path + (moves[tags[..., :-1], tags[..., 1:]] * real[:, 1:]).sum(-1)
        return path - log_partition(scores, moves, real)

    @torch.no_grad()
    def viterbi(self, emissions: Tensor, lengths: Tensor) -> list[list[int]]:
        scores, moves, real = self._potentials(emissions, lengths)
        best, origins = scores[:, 0], []
        for position in range(1, scores.shape[1]):
            reached, origin = (best[:, :, None] + moves).max(1)
            best = torch.where(real[:, position, None], reached + scores[:, position], best)
            origins.append(origin)
        trails = torch.stack(origins, 1).tolist() if origins else [[]] * len(scores)
        paths = []
        for last, trail, length in zip(best.argmax(1).tolist(), trails, lengths.tolist(), strict=True):
            path = [last]
            for step in reversed(trail[: length - 1]):
                path.append(step[path[-1]])
            paths.append(path[::-1])
        return paths

    def _potentials(self, emissions: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The emissions with the start and end scores added, the moves between tags, and which tokens are real."""
        transitions = self.transitions + self.penalties
        positions = torch.arange(emissions.shape[1], device=emissions.device)
        first, last = positions == 0, positions == lengths[:, None] - 1
        scores = emissions.float() + first[:, None] * transitions[-1, :-1] + last[..., None] * transitions[:-1, -1]
        return scores, transitions[:-1, :-1], positions < lengths[:, None]


def log_partition(scores: Tensor, moves: Tensor, real: Tensor) -> Tensor:
    """Multiplies the tokens' matrices in pairs, in log space, so that n tokens take log n steps."""
    stay = (1 - torch.eye(scores.shape[2], device=moves.device)) * FORBIDDEN
    start = scores[:, :1, None, :].expand(-1, -1, len(stay), -1)
    steps = torch.cat([start, torch.where(real[:, 1:, None, None], moves + scores[:, 1:, None, :], stay)], 1)
    while (count := steps.shape[1]) > 1:
        paired = count - count % 2
        products = (steps[:, 0:paired:2, :, :, None] + steps[:, 1:paired:2, None]).logsumexp(3)
        steps = torch.cat([products, steps[:, paired:]], 1)
    return steps[:, 0, 0].logsumexp(1)
