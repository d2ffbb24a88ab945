"""The exact search: propose poses of an example, verify each both ways, and judge what is a copy."""
