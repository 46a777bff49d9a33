"""Data structures and graph algorithms, taught through word games."""
