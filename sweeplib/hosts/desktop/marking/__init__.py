"""`sweeplib check`: judge handed-in files in processes that can be stopped."""
