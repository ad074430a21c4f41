"""Masking: keeping sensitive values and long numbers out of all that is derived from a caller's speech."""

from sayagain.masking.masker import Masker
from sayagain.masking.masks import MASK, mask_text
from sayagain.masking.sealing import read_key

__all__ = ["MASK", "Masker", "mask_text", "read_key"]
