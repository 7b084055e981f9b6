"""What is printed for a paper, as blocks: worksheets, marking schemes, keys and practice sheets."""
