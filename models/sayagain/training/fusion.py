"""Fits a recogniser's fusion, or Kobus's, on features that were computed out of fold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from sayagain.arrays import Bools, Floats, Ints
from sayagain.calibration.fusion import FIRST_PASS, Fusion
from sayagain.calibration.logistic import Linear, matrix
from sayagain.calibration.network import Network
from sayagain.calibration.table import Columns, Table, layout_of
from sayagain.confidence.kobus import RELATION, Kobus, cases
from sayagain.recognition.evidence import KINDS
from sayagain.training.corpus import FOLDS
from sayagain.training.networks import fit_layers, side_by_side
from sayagain.training.regression import fit_linear

_LEAST_FOR_NETWORK = 600  # Labelled rows, of which a tenth must be of the rarer label.
_UNITS, _RATE = 16, 0.004  # Of each member. It has a member for each fold.
_LEAST_BATCH, _MOST_BATCH, _LEAST_BATCHES = 64, 512, 150  # A small log takes small steps, so as to take enough.
_MOST_EPOCHS, _MOST_STEPS = 14, 3000
_PENALTY = 8.0  # The precision of the prior on a weight, against the loss of the rows of unaltered turns.
_BLEND_PRIOR = 10.0  # How firmly a blend holds to an even one, and each kind's to that of all kinds.
_WIDEST_RANGE = 12  # Of a network's input, in units of its spread: a rare flag must not be blown up into a huge input.


@dataclass
class Rows:
    """Words or candidate concepts with their labels, NaN where unknown. `whole` marks those of unaltered turns."""

    columns: Table
    labels: Floats
    fold: Ints
    kind: Ints
    whole: Bools

    def where(self, chosen: Bools) -> "Rows":
        if chosen.all():
            return self
        columns = self.columns.where(chosen)
        return Rows(columns, self.labels[chosen], self.fold[chosen], self.kind[chosen], self.whole[chosen])

    @property
    def labelled(self) -> Bools:
        return ~np.isnan(self.labels)

    @property
    def weight(self) -> float:
        """What a row counts for, given that copies of a turn repeat its lesson."""
        return float(self.whole.mean()) if len(self.whole) else 1.0


def usable(names: Collection[str], without: Collection[str]) -> list[str]:
    """The features whose source is not left out."""
    return [name for name in names if name.partition(".")[0] not in without]


def fit_fusion(rows: Rows, kinds: Sequence[int], without: Collection[str], seed: int) -> tuple[Fusion, Floats]:
    """The fusion for the given kinds of evidence, and each row's confidence from the member that never saw its fold."""
    known = rows.where(rows.labelled)
    network, held_out = None, np.zeros(len(rows.labels))
    rarer = min(known.labels[known.whole].sum(), (1 - known.labels[known.whole]).sum())
    if known.whole.sum() >= _LEAST_FOR_NETWORK and rarer >= _LEAST_FOR_NETWORK / 10:
        members = _fit_members(known, usable(known.columns, without), seed)
        for fold, member in enumerate(members):
            held_out[rows.fold == fold] = member.logits(rows.where(rows.fold == fold).columns)
        hidden, output = side_by_side([(member.hidden, member.output[:, None]) for member in members])
        network = Network(members[0].inputs, members[0].ranges, hidden, output[:, 0].copy())
    passes: Columns = {"first": rows.columns[FIRST_PASS], "network": held_out}

    def blended(chosen: Bools, prior: Linear, strength: float) -> Linear:
        columns = {name: column[chosen] for name, column in passes.items()}
        return fit_linear(columns, list(passes), rows.labels[chosen], prior, strength=strength)

    overall = blended(
        rows.labelled, Linear({"first": 0.5, "network": 0.5} if network else {"first": 1.0}), _BLEND_PRIOR
    )
    blend = np.full((len(KINDS), 3), np.nan)
    for kind in kinds:
        own = blended(rows.labelled & (rows.kind == kind), overall, _BLEND_PRIOR)
        blend[kind] = own.weights["first"], own.weights["network"], own.bias
    fusion = Fusion(network, blend)
    return fusion, fusion.blended(rows.columns, held_out, rows.kind)


def _fit_members(rows: Rows, names: list[str], seed: int) -> list[Network]:
    """One network for each fold, fitted on the others."""
    ends = np.array([np.fmin.reduce(rows.columns.cells), np.fmax.reduce(rows.columns.cells)])
    ranges = Table(rows.columns.layout, ends)
    names = [name for name in names if ranges[name][0] < ranges[name][1]]
    low, high = ranges.select(layout := layout_of(tuple(names)))
    inputs = rows.columns.select(layout)
    is_unknown = np.isnan(inputs)
    counts = len(inputs) - is_unknown.sum(axis=0)
    inputs[is_unknown] = 0
    mean = (inputs.sum(axis=0, dtype=np.float64) / counts).astype(np.float32)
    inputs -= mean
    inputs[is_unknown] = 0
    spread = np.sqrt(np.einsum("ij,ij->j", inputs, inputs, dtype=np.float64) / counts).astype(np.float32)
    spread = np.maximum(spread, (high - low) / _WIDEST_RANGE)
    inputs /= spread
    batch = min(_MOST_BATCH, max(_LEAST_BATCH, len(inputs) // _LEAST_BATCHES))
    members = []
    for fold in range(FOLDS):
        others = np.flatnonzero(rows.fold != fold)
        hidden, output = fit_layers(
            inputs,
            rows.labels,
            others,
            units=_UNITS,
            steps=min(_MOST_STEPS, _MOST_EPOCHS * len(others) // batch),
            batch=batch,
            rate=_RATE,
            penalty=_PENALTY / int(rows.whole.sum()),
            seed=seed + fold,
        )
        hidden[:-1] /= spread[:, None]
        members.append(Network(names, np.array([low, high, mean]), hidden, output[:, 0].copy()))
    return members


def fit_kobus(rows: Rows, kinds: Sequence[int], *, apart: bool = True) -> tuple[Kobus, Floats]:
    """Kobus's fusion (eq. 15), and each row's confidence."""
    sets = {}
    for name, (chosen, measure) in cases(rows.columns, apart=apart).items():
        own = rows.where(chosen & rows.labelled)
        if len(set(own.labels.tolist())) == 2:
            sets[name] = minimum_cross_entropy(own, [measure, RELATION] if RELATION in own.columns else [measure])
    kobus = Kobus(sets, list(kinds), apart)
    return kobus, kobus.confidences(rows.columns, rows.kind)


def minimum_cross_entropy(rows: Rows, measures: list[str]) -> Linear:
    """Kobus's eq. 14 and 15, with just enough penalty to keep the coefficients finite on separable data."""
    model = LogisticRegression(C=1e3, max_iter=1000).fit(matrix(rows.columns, measures).T, rows.labels)
    return Linear(dict(zip(measures, model.coef_[0].tolist(), strict=True)), float(model.intercept_[0]))
