"""An audit's state in, the files of its folder out, and back."""
