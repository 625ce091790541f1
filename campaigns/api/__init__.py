"""The REST routes of campaigns. Whatever they change goes through `campaigns.play`."""
