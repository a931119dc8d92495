"""Reports, sanctions and appeals, and the admin in which moderators handle them."""
