"""A sign-up list with a deadline: the second aggregate, and the example of docs/aggregates.md."""
