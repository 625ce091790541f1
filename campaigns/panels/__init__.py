"""The panels that every game's table has."""

from campaigns import removed_sheets
from campaigns.panels import figures, flow, maps, pages, settings

SHARED = (*figures.PANELS, *flow.PANELS, *maps.PANELS, *pages.PANELS, *settings.PANELS, removed_sheets.PANEL)
