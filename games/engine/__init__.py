"""The rules of Crazy Eights: immutable values and pure functions, with no clock and no dice."""
