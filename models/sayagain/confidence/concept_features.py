"""What speaks for each candidate concept, taken alone."""

import math

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, Row, Singles, inner, kernel, record, take_rows, zero_rows
from sayagain.calibration.logistic import chance_of, logit
from sayagain.calibration.table import Table
from sayagain.concepts.candidates import CANDIDATE, merge
from sayagain.concepts.prompts import CONFIRMING
from sayagain.confidence.columns import CANDIDATE_FEATURES, CONCEPT_FEATURES
from sayagain.confidence.knowledge import Knowledge
from sayagain.confidence.observation import AROUND, FINE, Observation, if_known, tokens_around

TEMPLATES = [
    "name",
    "item",
    "item phrase",
    "name left",
    "name left left2",
    "name left2",
    "name left3",
    "name right",
    "name right right2",
    "name left right",
    "item left",
    "item right",
    "name opening",
    "name opening opening2",
    "name last_act",
    "name all_acts",
    "name question",
    "name echo",
    "echo",
]
_PRIOR_FLOOR = 5e-4  # Before any label, no concept is surer than 2,000 to 1 either way.
_LEAST_PART = -8.0  # Log-odds. No score rules a concept out of a mention further than this.
_NO_ODDS = 1e-9  # Keeps a mention that nothing can claim from dividing by 0.

# `echo` is the hash of the act that has its value, and `question` the greatest `asking` among its turn's acts.
_CATEGORIES = record(ints=f"{AROUND} name item phrase echo question last_act all_acts opening opening2")
# How strongly each of several things ties a candidate to its mention: the fit of its words; a cue; its prior odds;
# the classifier; and its context. Each is summed over the mention's candidates, and then divides it among them.
_TIES = record(floats="fit cue odds classifier context")


class Proposal(Struct):
    """`CANDIDATE` rows in order of turn, with their features."""

    candidates: Records
    name: Ints
    kin: Ints  # A number shared by one turn's candidates for one concept.
    groups: int  # More than any `kin`, `mention` or `turn`.
    values: list[str]  # Those that `typed` points to.
    columns: Table
    stances: Floats  # The fraction of each candidate's posterior under each stance.

    def narrowed(self, rows: Ints) -> "Proposal":
        """Some of its candidates, with room for the features of the second pass."""
        candidates, name, kin = take_rows(self.candidates, rows), self.name.take(rows), self.kin.take(rows)
        columns, _ = Table.zeros(len(rows), CONCEPT_FEATURES)
        columns.fill(self.columns, rows)
        return Proposal(candidates, name, kin, self.groups, self.values, columns, self.stances.take(rows, 0))


_NONE = np.zeros(0, np.int64)
NO_PROPOSAL = Proposal(
    zero_rows(0, CANDIDATE), _NONE, _NONE, 0, [], Table.zeros(0, CONCEPT_FEATURES)[0], np.zeros((0, 0))
)
"""For a domain with no concepts, which pays nothing for them."""


def propose(observation: Observation, knowledge: Knowledge, cued: Singles) -> tuple[Proposal, Records]:
    """Every candidate, with the features of the first pass; and the candidates' categories."""
    catalogue, tables, mentioned = knowledge.catalogue, knowledge.tables, observation.mentioned
    listed = knowledge.finder.find(observation.spotted, observation.settings, cued)
    found, values = merge([listed, *mentioned.found])
    table, out = Table.zeros(len(found), CANDIDATE_FEATURES)
    rows = found, (categories := zero_rows(len(found), _CATEGORIES)), out
    _categorise(tables.items, observation.evidence.arcs, observation.settings, *observation.prompts, *rows)
    name, kin = np.empty(len(found), np.int64), np.empty(len(found), np.int64)
    groups = _group(found, categories, name, np.zeros(len(catalogue.names), np.int64), kin)
    stances = mentioned.stances.of(catalogue, found, name)
    if context := knowledge.understanding.concept_context:
        in_context, _ = context.look_up(categories, out["posterior.heard"].nonzero()[0])
    else:
        in_context = np.zeros(len(found))
    cue_of = _NONE if mentioned.cue_of is None else mentioned.cue_of
    ties, totals = zero_rows(len(found), _TIES), zero_rows(groups, _TIES)
    _claim(tables.items, tables.priors, cued, in_context, stances.cued, cue_of, ties, totals, *rows)
    _describe(*tables, cued, in_context, found, out)
    return Proposal(found, name, kin, groups, values, table, stances.fractions), categories


@kernel
def _categorise(
    items: Records,
    arcs: Records,
    settings: Records,
    act_offsets: Ints,
    acts: Records,
    candidates: Records,
    categories: Records,
    out: Records,
) -> None:
    """Fill in each candidate's categories, and how the prompt bears on it."""
    for place in range(len(candidates)):
        found, own, row = candidates[place], categories[place], out[place]
        item, setting = items[found.item], settings[found.turn]
        around = tokens_around(arcs, found.first_arc, found.last_arc)
        own.left, own.left2, own.left3, own.right, own.right2, own.right3 = around
        own.name, own.item, own.phrase = item.name, found.item, found.node
        own.last_act, own.all_acts = setting.last_act, setting.all_acts
        own.opening, own.opening2 = setting.opening, setting.opening2
        asked = root_asked = other_asked = named = offered = echoed = False
        for at in range(act_offsets[found.turn], act_offsets[found.turn + 1]):
            act = acts[at]
            asks, tells, own.question = act.asking > 0, act.asking == 0, max(own.question, act.asking)
            asked |= (act.is_asked > 0) & (act.name == item.name)
            root_asked |= asks & (act.name == item.root) & (act.name != item.name)
            other_asked |= asks & (act.name != item.root) & (act.name != item.name)
            named |= tells & ((act.name == item.root) | (act.name == item.name))
            if (found.key != 0) & (act.value == found.key):
                offered, echoed, own.echo = offered | asks, echoed | tells, act.act
        row["prompt.asked"] = asked
        row["prompt.root_asked"] = root_asked
        row["prompt.other_asked"] = other_asked * item.has_value
        row["prompt.yes_or_no"] = (own.question == CONFIRMING) * item.is_yes_or_no
        row["prompt.named"] = named
        row["prompt.offered"] = offered
        row["prompt.echoed"] = echoed
        row["posterior.heard"] = found.mention >= 0


@kernel
def _group(candidates: Records, categories: Records, name: Ints, latest: Ints, kin: Ints) -> int:
    """Fill in `Proposal.name`, and `Proposal.kin` with each group's first row, and return `Proposal.groups`."""
    groups = len(candidates)
    for place in range(len(candidates)):
        name[place] = categories[place].name
        found, first = candidates[place], latest[name[place]]
        is_known = (name[first] == name[place]) & (candidates[first].turn == found.turn)
        kin[place] = latest[name[place]] = first if is_known else place
        groups = max(groups, max(found.mention, found.turn) + 1)
    return groups


@kernel
def _claim(
    items: Records,
    all_priors: Records,
    classifier: Singles,
    context: Floats,
    cued: Floats,
    cue_of: Ints,
    ties: Records,
    totals: Records,
    candidates: Records,
    categories: Records,
    out: Records,
) -> None:
    """Divide each mention among the concepts that it could fill: which part its value plays.

    `classifier` is by turn and head. `cued` is the fraction of each candidate's posterior for which a cue names its
    concept. `cue_of` has the concept that each token is a cue for, or -1, and is empty in a domain with no cues.
    """
    priors = all_priors[0]
    for place in range(len(ties)):
        found, row, own, cue = candidates[place], out[place], ties[place], cued[place]
        item = items[found.item]
        if len(cue_of) and found.listed == 0 and cue_of[categories[place].left] == item.name:
            cue = 1.0  # A phrase that only the lattice has was not read.
        row["prior.cued"] = cue
        if found.mention < 0:
            continue
        if found.typed >= 0:  # Its fit allows for the prompt and its cues.
            own.odds = found.fit + _NO_ODDS
        else:
            own.odds = (1.0 if item.root == item.name else priors.like) + priors.asked * row["prompt.asked"] + _NO_ODDS
            own.cue = priors.cued * cue
        own.classifier = _part(np.float64(classifier[found.turn, item.name_head]))
        own.context = _part(context[place])
        total = totals[found.mention]
        total.fit, total.cue, total.odds = total.fit + found.fit, total.cue + own.cue, total.odds + own.odds
        total.classifier, total.context = total.classifier + own.classifier, total.context + own.context
    for place in range(len(ties)):
        found, row, own = candidates[place], out[place], ties[place]
        claim = 0.0
        if found.mention >= 0:
            total = totals[found.mention]
            fraction = own.cue / max(total.cue, 1.0) + max(1 - total.cue, 0.0) * own.odds / total.odds
            claim = fraction * (min(total.fit, 1.0) if found.typed >= 0 else found.fit)
            row["cue.part"] = math.log(own.classifier / total.classifier)
            row["context.part"] = math.log(own.context / total.context)
        row["prior.claim"] = claim
        row["prior.logit"] = logit(priors.phrase * _mass(found) * claim, _PRIOR_FLOOR)


@inner
def _part(log_odds: float) -> float:
    return chance_of(log_odds if log_odds > _LEAST_PART else _LEAST_PART)


@inner
def _mass(found: Row) -> float:
    return (found.listed + found.lattice) / 2  # type: ignore[no-any-return]


@kernel
def _describe(
    items: Records,
    spelling: Ints,
    rare_phrases: Floats,
    priors: Records,
    classifier: Singles,
    context: Floats,
    candidates: Records,
    out: Records,
) -> None:
    """The features that owe nothing to other candidates."""
    for place in range(len(candidates)):
        found, row = candidates[place], out[place]
        item, mass, logits = items[found.item], _mass(found), classifier[found.turn]
        is_listed_phrase = (found.mention >= 0) & (found.typed < 0) & (found.fit == 1)
        rare_answer = row["prompt.yes_or_no"] * found.fit * item.rare_answer
        rare = max(rare_phrases[found.node] * is_listed_phrase, rare_answer)
        pairs = max(item.stop_token - item.first_token - 1, 0)
        total, least = 0.0, math.inf  # Of the log-odds that each word of a value's own text was said.
        for token in range(item.first_token, item.stop_token):
            odds = np.float64(logits[spelling[token]])
            total, least = total + odds, min(least, odds)
        is_spelled = (least < math.inf) & (total == total)
        row["prior.uncued"] = row["prior.logit"] * (item.head < 0)
        row["prior.floor"] = priors[0].rare_phrase * mass * math.sqrt(mass) * rare
        row["prior.pull"] = row["prior.cued"] * item.rare_name * is_listed_phrase
        row["prior.rare"] = item.rare_root * is_listed_phrase
        row["posterior.logit"] = logit(mass, FINE)
        row["posterior.root"] = math.sqrt(mass)
        row["posterior.nested"] = math.sqrt(found.nested)
        row["partial.words"] = max(found.words, math.sqrt(found.nested))
        row["partial.pairs"] = found.pairs
        row["partial.pairs_heard"] = found.pairs * pairs
        row["partial.pairs_missed"] = (1 - found.pairs) * pairs
        row["partial.words_missed"] = (1 - found.words) * (pairs + 1) * (pairs > 0)
        row["cue.item"] = logits[item.head]
        row["cue.known"] = item.head >= 0
        row["cue.name"] = if_known(np.float64(logits[item.name_head]), item.has_value > 0)
        row["cue.name_alone"] = if_known(np.float64(logits[item.name_head]), item.head < 0)
        row["cue.name_known"] = item.name_head >= 0
        row["cue.weakest_word"] = if_known(least, is_spelled)
        row["cue.words"] = if_known(total, is_spelled)
        row["context.score"] = context[place]
        row["context.uncued"] = context[place] * ((item.head < 0) | (found.typed >= 0))
        row["concept.has_value"] = item.has_value
        row["concept.typed"] = found.typed >= 0
        row["concept.like"] = item.root != item.name
