"""Fitting Lane's detector."""
