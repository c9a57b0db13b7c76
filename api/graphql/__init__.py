"""Checks, prices and executes GraphQL operations. Knows no game and no socket."""
