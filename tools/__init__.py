"""Scripts that rebuild what is generated in the docs and the tests."""
