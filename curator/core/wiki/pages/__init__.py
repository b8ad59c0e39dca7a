"""Pages and evidence descriptors: reading them, and every edit that is made to them."""
