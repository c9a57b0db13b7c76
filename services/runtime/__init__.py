"""What keeps a process healthy: overload, rate limits, pacing, probes and rolling upgrades."""
