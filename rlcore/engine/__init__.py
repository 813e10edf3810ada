"""What makes the rules fast: lanes, lazy traces, random streams, run loops and jobs."""
