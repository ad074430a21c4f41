"""Every feature of a word and of a concept. Each is a row that the stages fill in, one part after another."""

from sayagain.calibration.table import features, side_by_side
from sayagain.concepts.relation import RELATED

# What a turn's words and concepts have in common.
TURN = features(
    evidence="text ranked derived lattice prompt length forced",
    posterior="whole entropy list_length lattice_length lattice_entropy",
    own="whole has_whole",
)

_WORD_ALONE = features(
    prior="logit",
    posterior="logit list both mean votes left right",
    rival="list lattice gap crowd",
    acoustic="measure known plain duration timed",
    own="word has_word",
    cue="word known rate",
    context="score",
    evidence="first last",
)
# How the first pass rated it, its neighbours, its turn, and the likeliest concept that it is part of.
_COMPANY = features(first="logit left right turn concept")
WORD_FEATURES = side_by_side(TURN, _WORD_ALONE, _COMPANY)

# All that the first pass knows of a candidate.
CANDIDATE_FEATURES = features(
    prior="logit uncued claim floor pull cued rare",
    posterior="logit root nested heard",
    partial="words pairs pairs_heard pairs_missed words_missed",
    cue="item known name name_alone part name_known weakest_word words",
    context="score uncued part",
    # The prompt asks about its concept, about the one that it is like, or about another; it answers a confirmation; an
    # act of context names its concept; an act asks about its value; an act of context names its value.
    prompt="asked root_asked other_asked yes_or_no named offered echoed",
    concept="has_value typed like",
)
_FROM_WORDS = features(first="words", own="word")  # Of its least sure word, by the first pass and by the recogniser.
_COMPETITION = features(
    first="logit confidence",
    posterior="list lattice best rank",
    rival="best total share cued_share mass partial pairs spelled same_words turn_best turn_total",
    acoustic="measure known duration",
    cue="item_rate name_rate",
    concept="yes_or_no answers",
)
CONCEPT_FEATURES = side_by_side(CANDIDATE_FEATURES, _FROM_WORDS, _COMPETITION, RELATED, TURN)
