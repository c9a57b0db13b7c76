"""Redis: messages between replicas, and short-lived counts. Games go on without it."""
