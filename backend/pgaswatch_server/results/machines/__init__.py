"""When each machine last reported."""
