"""Noticing without labels that live turns are no longer like those that a bundle was trained on."""

from sayagain.monitoring.confirmations import Confirmation, confirmation, confirming
from sayagain.monitoring.drift import Drift, DriftWatch
from sayagain.monitoring.reference import Reference, fit_reference

__all__ = ["Confirmation", "Drift", "DriftWatch", "Reference", "confirmation", "confirming", "fit_reference"]
