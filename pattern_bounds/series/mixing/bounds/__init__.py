"""A series of losses in; the certified and the published bounds out."""
