"""One file for each subject: its steps, their words and their drawing."""
