"""Write pictures and their captions to files, and replace an earlier export without loss."""
