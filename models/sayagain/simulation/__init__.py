"""Simulated calls: a policy learned for a bundle, and the experiments of Pietquin in `paper`."""
