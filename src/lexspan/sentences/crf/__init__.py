"""The paper's feature-based CRF, on python-crfsuite."""
