"""Each side's states as a Markov chain, found by playing the engine."""
