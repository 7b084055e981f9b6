"""The browser's front: pages for students and for the teacher, over `classroom`."""
