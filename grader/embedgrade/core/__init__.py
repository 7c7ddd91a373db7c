"""Data that every other layer shares. Nothing here imports torch."""
