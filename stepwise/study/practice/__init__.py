"""Fresh questions. Each topic draws numbers until the engine finds that they teach something."""
