"""Limits on what an editor asks often. Each is counted apart, at another limit's rate."""

from services.runtime.rate_limits import ACCOUNT_CHANGES, COMMANDS, SHEETS, WRONG_INVITE_CODES

PICTURE_UPLOADS = ACCOUNT_CHANGES._replace(name="pictures")
DRAFT_PREVIEWS = ACCOUNT_CHANGES._replace(name="previews of a draft")
SHEET_DOWNLOADS = SHEETS._replace(name="downloads of a pack")
WRONG_LINKS = WRONG_INVITE_CODES._replace(name="wrong links to packs")
PICTURES_SHOWN = COMMANDS._replace(name="pictures shown", per_player=None)
