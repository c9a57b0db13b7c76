"""HTTP, server-sent events and WebSockets. Knows no GraphQL type."""
