"""A game in progress: the write pipeline, turns, clocks, autoplay and time away."""
