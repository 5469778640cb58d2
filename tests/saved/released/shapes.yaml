# Simulated images: which line segments belong to one polygon?
# Run it with: pbound block --config configs/shapes.yaml
data: ../../../sample_data/shapes.jsonl
features: [x, y, length, shade]
selector: pairs
delta: 0.05
