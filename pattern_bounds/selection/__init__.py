"""What the three engines share: the best of K, the published rows, the gate and the report."""
