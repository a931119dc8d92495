"""A time in a refusal, written as the active language writes it."""

from datetime import datetime

from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext


def written(moment: datetime) -> str:
    # Translators: Y is the year, m the month, d the day, H the hour and i the minute.
    pattern = pgettext("date and time, in digits", "Y-m-d H:i")
    return f"{format_date(moment, pattern)} {moment.tzname()}"
