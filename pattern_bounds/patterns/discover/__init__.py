"""The `discover` command: tables in, their rows grouped into patterns out."""
