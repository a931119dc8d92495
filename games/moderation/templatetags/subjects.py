"""A filter that links to what a report is about."""

from django import template

from games.moderation.admin import words

register = template.Library()
register.filter("subject_link", words.subject_link)
