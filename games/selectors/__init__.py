"""Reads. One that takes a viewer leaves out what they may not see; any other checks nothing."""
