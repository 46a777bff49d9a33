"""What a recorded run's values are, other than graphs: boards, lists and linked objects."""
