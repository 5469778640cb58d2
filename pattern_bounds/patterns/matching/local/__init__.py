"""A fit split in, a local score out: one that depends on a pair's two records alone.

The engines certify this score, and models of format 1 hold it. Its search and its clustering serve
only those. What they compute is released, and must not change.
"""
