"""Geometry and figures."""
