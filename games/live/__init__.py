"""Live updates. Views make feeds, the router holds them open, and one hub a process fills them."""
