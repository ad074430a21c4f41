"""Concepts: finding them in the evidence, and what speaks for each."""
