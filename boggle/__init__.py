"""Data structures and graph algorithms, taught through word games."""

from boggle.board import Board
from boggle.errors import InputError, InputWarning
from boggle.solver import Solution, solve
from boggle.wordlists import load_words

__all__ = ["Board", "InputError", "InputWarning", "Solution", "load_words", "solve"]
