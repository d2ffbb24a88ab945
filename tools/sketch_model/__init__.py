"""Trains the network of the soft comparison."""
