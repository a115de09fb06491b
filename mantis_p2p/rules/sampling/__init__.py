"""Dealing the hidden cards at random, within what one seat knows."""
