"""From a command's name and its flags, config or keywords to its result."""
