"""Recogniser evidence: text, N-best lists, confusion networks and word graphs, as posteriors on arrays."""
