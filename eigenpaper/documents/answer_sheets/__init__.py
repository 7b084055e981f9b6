"""Answer sheets: what each answer looks like, where it goes, and the pages as printed."""
