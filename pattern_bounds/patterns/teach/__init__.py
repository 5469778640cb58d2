"""`teach`: answers to the matcher's questions in, ever better groups out. It knows no screen."""
