"""One neutral document: blocks, a maths tree and figure geometry."""
