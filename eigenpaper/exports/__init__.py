"""Out to other systems: a Google Form for the answers, or the questions for Moodle."""
