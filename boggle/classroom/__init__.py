"""What a class needs beside the lessons: checks of students' work, worksheets and handouts."""

from boggle.classroom.exams import check
from boggle.classroom.exercises import check_answer, check_function
from boggle.classroom.feedback import Feedback

__all__ = ["Feedback", "check", "check_answer", "check_function"]
