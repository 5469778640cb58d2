"""Each row's losses in; the series to certify, and the risks of simple forecasts, out."""
