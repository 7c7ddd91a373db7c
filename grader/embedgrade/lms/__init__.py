"""Downloads from learning management systems, and the files that go back to them."""
