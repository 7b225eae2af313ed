"""The Integrated Syntactic Graph verifier of Gómez-Adorno et al. (PAN at CLEF 2015)."""
