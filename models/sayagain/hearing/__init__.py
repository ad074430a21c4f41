"""Hearing: from a batch of turns to confidences in their words and concepts.

`Observer` weighs the evidence. Features are then scored twice: by a linear *first pass* that is the same for every
recogniser and starts from priors, and by a recogniser's own *fusion*, which also sees how the first pass rated the
rivals. Training and serving run the same code.
"""
