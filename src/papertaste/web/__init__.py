"""The review page: a local web front end to `Workspace`, rendered on the server."""
