"""Lesson files: a lecturer's Markdown, with calls for working, made into sheets. It builds on the verbs."""
