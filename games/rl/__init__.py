"""Reinforcement learning: a PettingZoo environment, and its encoding for play elsewhere."""
