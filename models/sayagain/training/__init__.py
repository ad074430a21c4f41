"""Training: a domain and labelled turns in, a bundle out."""

from sayagain.training.bundles import STEPS, topic_examples, train

__all__ = ["STEPS", "topic_examples", "train"]
