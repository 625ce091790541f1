import logging

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete

from rules.engine.registry import installed

logger = logging.getLogger(__name__)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These import models, which Django allows only now.
        from django.contrib.sessions.models import Session

        from accounts import passwords
        from accounts.models import Token
        from accounts.views import guest_logged_in
        from campaigns import deleting, demos, seat_requests, seating
        from campaigns.adventures import library
        from campaigns.live import logging_out
        from campaigns.models import KeptAdventure, Upload
        from campaigns.notices import subscriptions
        from campaigns.pictures import files

        guest_logged_in.connect(seating.bring_seats_along)
        guest_logged_in.connect(seat_requests.bring_requests_along)
        passwords.replaced.connect(logging_out.password_replaced)
        post_delete.connect(logging_out.session_ended, sender=Session)
        guest_logged_in.connect(library.bring_adventures_along)
        post_delete.connect(library.delete_file, sender=KeptAdventure)
        user_logged_in.connect(demos.keep_demos)
        user_logged_in.connect(subscriptions.follow_login)
        post_delete.connect(deleting.close_token_sockets, sender=Token)
        post_delete.connect(files.delete_files, sender=Upload)

        for name, error in installed().broken.items():
            logger.error("The game %s is left out: %s", name, error, exc_info=error)
