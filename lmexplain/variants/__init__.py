"""Seeded variants of a problem: their data, their sheets, quizzes made of them, and their marking."""
