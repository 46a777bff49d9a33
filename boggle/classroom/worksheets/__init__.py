"""Seeded sheets for tracing a graph algorithm by hand, each with its answer key."""

from boggle.classroom.worksheets.pages import Worksheet, worksheet

__all__ = ["Worksheet", "worksheet"]
