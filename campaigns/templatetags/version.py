from django import template

from campaigns.live.version import version

register = template.Library()
register.simple_tag(version, name="version")
