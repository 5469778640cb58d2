# Simulated burglaries: which crimes belong to one series?
# Run it with: pbound individual --config configs/crimes.yaml
data: ../../../sample_data/crimes.csv
alpha: 0.5
max_size: 8 # the simulator makes no longer series
delta: 0.05
