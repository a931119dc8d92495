"""Rate limits and quotas. docs/accounts.md lists them."""

from accounts.limits.counters import client_address, forget, refund, spend, try_spend
from accounts.limits.table import Quota, Rate, in_force, quota
