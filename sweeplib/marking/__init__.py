"""`sweeplib check`: try students' files on many boards, and say what is wrong."""
