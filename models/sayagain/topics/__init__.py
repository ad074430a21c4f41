"""Topics of a turn, and whether it is in the domain at all."""

from sayagain.topics.scorer import TopicModel, TopicResult, TopicScorer

__all__ = ["TopicModel", "TopicResult", "TopicScorer"]
