"""The `layers` contract: f(k) gives a threshold network, which is decided for all 4^k inputs."""
