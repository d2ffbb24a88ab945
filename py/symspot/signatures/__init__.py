"""Rusiñol and Lladós, "Symbol Spotting in Technical Drawings Using Vectorial Signatures".

    graph.py       section 2, definitions 1 to 3: the attributed graph and its adjacency matrix
    subshapes.py   section 2, definition 4 and table 1: row descriptors and their synonyms
    signature.py   section 2, definition 5: the signature, with its length and distance ratios
    distortion.py  section 2: the distorted copies that a model is learned from
    models.py      section 2: models, distance and probability; section 5: hierarchical signatures
    regions.py     section 3 and equation 4: regions of interest
    voting.py      section 3: votes over regions, and the probability map

docs/method.md says what we chose where the paper is silent.
"""
