"""Checking a student's values, quizzes and practice questions."""
