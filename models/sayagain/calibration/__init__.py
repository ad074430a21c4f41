"""Calibration and fusion, on plain arrays."""
