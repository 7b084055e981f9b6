"""From a teacher's files into the gradebook: rosters, responses and marks."""
