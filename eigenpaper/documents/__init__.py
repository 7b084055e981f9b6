"""What stands on each page and worksheet: papers, keys, solutions, slips and reports."""
