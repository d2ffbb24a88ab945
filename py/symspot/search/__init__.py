"""Queries, proposals, verification, sketches and discovery."""
