"""Lessons: their files, their tasks, and a person's progress. See docs/lessons.md."""
