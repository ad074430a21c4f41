"""How good decisions are: measures, intervals, comparisons and reports."""
