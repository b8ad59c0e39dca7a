"""A review desk for the knowledge that coding agents write. The Python API is `curator.core`."""

__version__ = "0.1.0"
