import pytest

from eigenpaper.grader.read.rewrites import BY_KIND, WORDY

REWRITES = dict.fromkeys([*WORDY, *(rewrite for own in BY_KIND.values() for rewrite in own)])


@pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite.example)
def test_a_rewrite_is_cued_by_its_example_and_changes_it(rewrite):
    assert any(cue in rewrite.example.lower() for cue in rewrite.cues.split(" "))
    assert rewrite.pattern.sub(rewrite.to, rewrite.example) != rewrite.example
