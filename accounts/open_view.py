from rest_framework.views import APIView


class OpenView(APIView):
    """An API route that needs no token."""

    authentication_classes = ()
    permission_classes = ()
