"""Measurements. docs/measurements.md has the current figures."""
