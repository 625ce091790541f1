"""The routes, when the public address has a path.

Django's script prefix would hold only inside a request, and panels are also drawn for sockets and errands.
"""

from django.conf import settings
from django.urls import include, path

from tabletop.urls import handler400, handler404, handler500

__all__ = ["handler400", "handler404", "handler500", "urlpatterns"]

urlpatterns = [path(f"{settings.PUBLIC_PATH[1:]}/", include("tabletop.urls"))]
