"""Reading answer sheets from photographs.

Nothing here sees the paper or its key, only the plan of the sheets: a reader that knew what to
expect would credit near misses. import-linter holds that. The libraries are the extra `scan`.
"""
