"""An instructor's notebook: its cells, its exercises, and the copy that students get."""
