"""Find and read the files that students handed in, on disk or in zips. Nothing here runs them."""
