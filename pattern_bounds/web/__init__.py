"""The pages of `teach` and `audit review --web`: a thin layer, like the command line."""
