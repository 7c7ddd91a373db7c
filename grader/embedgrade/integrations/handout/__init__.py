"""What a class receives: stubs, lessons, notebooks, and a wheel with the public checks as data."""
