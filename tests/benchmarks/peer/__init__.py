"""The peer: Crazy Eights on boardgame.io, and the client that plays it."""
