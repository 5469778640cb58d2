"""Records in, match weights and clusters out. It knows no command and no bound."""
