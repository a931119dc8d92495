"""What moderators and administrators do. Each act checks who is acting, needs a reason, and
commits together with its audit entry. `guards.Refused` says why one was not done."""
