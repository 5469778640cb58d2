"""Records that belong together: block, individual, audit and discover."""
