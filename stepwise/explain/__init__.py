"""Narrators, which turn recorded steps into a document. All teaching prose is here."""
