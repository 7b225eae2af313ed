"""The installed plugins, and the conformance checks that each should pass."""
