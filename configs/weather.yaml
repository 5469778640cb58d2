# Real temperatures at JFK: how far off is the best one-hour forecast, in °F?
# Run it with: pbound mixing --config configs/weather.yaml
data: ../sample_data/weather_forecasts.csv
max_loss: 15 # °F: the range of the day before the first forecast. A larger error counts as this
beta0: 1 # β(k) ≤ 1/k² for the rows of losses: an assumption, which data can only refute
r: 2
delta: 0.05
