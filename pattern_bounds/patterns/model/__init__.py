"""The model file, which the engines and `discover` write, and `discover` reads."""
