"""Run counting loops and record what they do: the lesson's, mistaken ones and students'."""
