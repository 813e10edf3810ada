"""From results to the tidy DataFrames that charts draw and sentences quote."""
